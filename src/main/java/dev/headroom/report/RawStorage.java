package dev.headroom.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.result.Figures;
import dev.headroom.result.Probe;
import dev.headroom.result.SavedProbe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the probes measured, side by side. */
record RawStorage(List<Probed> all) {
  /** {@code capacityBytes} is the one given for a backend, or else that of the file system. */
  record Probed(String name, int style, Probe probe, long capacityBytes) {}

  static RawStorage of(List<Contender> backends, List<SavedProbe> others) {
    List<Probed> all = new ArrayList<>();
    for (Contender each : backends) {
      each.backend()
          .probe()
          .ifPresent(
              probe ->
                  all.add(
                      new Probed(
                          each.name(),
                          each.style(),
                          probe,
                          requireNonNullElse(each.given().capacityBytes(), capacityOf(probe)))));
    }
    for (int index = 0; index < others.size(); index++) {
      Probe probe = others.get(index).probe();
      all.add(
          new Probed(others.get(index).name(), backends.size() + index, probe, capacityOf(probe)));
    }
    return new RawStorage(all);
  }

  private static long capacityOf(Probe probe) {
    return probe.hosts().stream().mapToLong(Probe.Host::capacityBytes).max().orElse(0);
  }

  /** Empty if nothing was probed. */
  List<Block> blocks() {
    if (all.isEmpty()) {
      return List.of();
    }
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Block.Heading(2, "Raw storage"),
                new Block.Bullets(cautions(), Block.Weight.WARNING)));
    blocks.add(new ProbeCharts(all).byDepth());
    blocks.add(totals());
    all.stream()
        .filter(each -> each.probe().hosts().size() > 1)
        .forEach(
            each ->
                blocks.add(
                    new Block.Folded(
                        "Each host of " + each.name(), List.of(byHost(each.probe())))));
    blocks.add(
        new Block.Bullets(
            Stream.concat(patterns(), all.stream().map(RawStorage::conditions)).toList(),
            Block.Weight.ASIDE));
    blocks.addAll(preconditioning());
    return blocks;
  }

  private List<String> cautions() {
    List<String> cautions = new ArrayList<>();
    for (Probed each : all) {
      doubts(each.probe()).forEach(doubt -> cautions.add(each.name() + ": " + doubt + "."));
    }
    if (all.stream()
            .map(Probed::probe)
            .map(
                probe ->
                    List.of(
                        probe.sizeBytes(),
                        probe.seconds(),
                        probe.hosts().size(),
                        probe.preconditioning() == null))
            .distinct()
            .count()
        > 1) {
      cautions.add(
          "The probes differ in their file's size, their time, their hosts or their preconditioning, so more than the storage differs.");
    }
    return cautions;
  }

  private static List<String> doubts(Probe probe) {
    List<String> doubts = new ArrayList<>();
    if (!probe.direct()) {
      doubts.add(
          "direct I/O was not available, so these are the figures of the page cache, and not of the storage");
    } else if (probe.hosts().stream().anyMatch(host -> host.fileSystem().equals("zfs"))) {
      doubts.add(
          "ZFS can serve direct I/O from its own cache, so use a test file that is several times the size of the memory");
    }
    if (!probe.complete()) {
      doubts.add("the probe did not reach its end");
    }
    if (probe.preconditioning() != null && !probe.preconditioning().settled()) {
      doubts.add(
          "its write IOPS had not settled when preconditioning ended, so they may not last; allow it longer");
    }
    String bound =
        probe.measurements().stream()
            .filter(each -> each.total().cpuBound())
            .map(Probe.Measurement::pattern)
            .distinct()
            .collect(joining(", "));
    if (!bound.isEmpty()) {
      doubts.add(
          "fio used a whole core in "
              + bound
              + ", so the storage may have more to give; use a pattern with more jobs");
    }
    return doubts;
  }

  /** The same pattern and depth of every probe stand together. */
  private Block totals() {
    Map<List<Object>, List<Block.Row>> rows = new LinkedHashMap<>();
    for (Probed each : all) {
      for (Probe.Measurement measurement : each.probe().measurements()) {
        rows.computeIfAbsent(
                List.of(measurement.pattern(), measurement.queue()), first -> new ArrayList<>())
            .add(
                row(
                    measurement,
                    all.size() > 1 ? each.name() : Cells.UNKNOWN,
                    measurement.total(),
                    each.capacityBytes() > 0
                        ? Figures.number(measurement.total().iops() / (each.capacityBytes() / 1e9))
                        : Cells.UNKNOWN));
      }
    }
    return table("Storage", rows.values().stream().flatMap(List::stream).toList());
  }

  private static Block byHost(Probe probe) {
    return table(
        "Host",
        probe.measurements().stream()
            .flatMap(
                each ->
                    IntStream.range(0, probe.hosts().size())
                        .mapToObj(
                            host ->
                                row(
                                    each,
                                    probe.hosts().get(host).name(),
                                    each.byHost().get(host),
                                    Cells.UNKNOWN)))
            .toList());
  }

  private static Block table(String whose, List<Block.Row> rows) {
    return Cells.table(
        "Pattern",
        List.of(
            ">Depth",
            whose,
            ">Read IOPS",
            ">MB/s",
            ">Mean ms",
            ">p99 ms",
            ">Write IOPS",
            ">MB/s",
            ">Mean ms",
            ">p99 ms",
            ">IOPS a GB"),
        rows);
  }

  private static Block.Row row(
      Probe.Measurement measurement, String whose, Probe.Rates rates, String perGigabyte) {
    return Block.Row.of(
        measurement.pattern(),
        Stream.of(
                Stream.of(Figures.count(measurement.queue()), whose),
                cells(rates.read()),
                cells(rates.write()),
                Stream.of(perGigabyte))
            .flatMap(cells -> cells));
  }

  private static Stream<String> cells(Probe.@Nullable Side side) {
    return side == null
        ? Collections.nCopies(4, Cells.UNKNOWN).stream()
        : Stream.of(
            Figures.number(side.iops()),
            Figures.number(side.bytesPerSecond() / 1e6),
            latency(side.meanMs()),
            latency(side.p99Ms()));
  }

  /** Fast storage answers in hundredths of a millisecond. */
  private static String latency(double millis) {
    return millis < 1 ? String.format(Locale.ROOT, "%.3f", millis) : Figures.number(millis);
  }

  private Stream<String> patterns() {
    return all.stream()
        .flatMap(each -> each.probe().measurements().stream())
        .map(
            each ->
                each.pattern()
                    + " is "
                    + (each.blockBytes() % 1024 == 0
                        ? Figures.count(each.blockBytes() / 1024) + " KiB "
                        : each.blockBytes() + " B ")
                    + (each.random() ? "random, " : "sequential, ")
                    + each.readPercent()
                    + "% reads"
                    + (each.jobs() > 1 ? ", from " + each.jobs() + " jobs" : "")
                    + (each.sync() ? ", with each write synced." : "."))
        .distinct();
  }

  private static String conditions(Probed each) {
    Probe probe = each.probe();
    return each.name()
        + ": "
        + probe.seconds()
        + " s a measurement, on a file of "
        + Figures.bytes((double) probe.sizeBytes())
        + (probe.hosts().size() > 1
            ? " for each of " + probe.hosts().size() + " hosts, each at the depth shown,"
            : "")
        + " in "
        + probe.directory()
        + " ("
        + probe.hosts().stream()
            .map(host -> host.fileSystem() + ", " + host.fio() + ", " + host.engine())
            .distinct()
            .collect(joining("; "))
        + "). IOPS a GB are for a volume of "
        + Figures.bytes((double) each.capacityBytes())
        + ".";
  }

  private List<Block> preconditioning() {
    List<String> curves =
        all.stream()
            .flatMap(
                each ->
                    Stream.ofNullable(each.probe().preconditioning())
                        .map(
                            done ->
                                each.name()
                                    + (done.settled() ? " settled" : " did not settle")
                                    + " after "
                                    + Figures.bytes((double) done.writtenBytes())
                                    + " had been written. Write IOPS by round: "
                                    + done.writeIops().stream()
                                        .map(Figures::number)
                                        .collect(joining("; "))
                                    + "."))
            .toList();
    return curves.isEmpty()
        ? List.of()
        : List.of(
            new Block.Heading(3, "Preconditioning"),
            new ProbeCharts(all).preconditioning(),
            new Block.Bullets(curves),
            new Block.Paragraph(
                "Through a file, only the blocks of that file are rewritten. A drive with free or trimmed space stays faster than it will be when full, and a cache that is larger than the file is never outrun.",
                Block.Weight.ASIDE));
  }
}
