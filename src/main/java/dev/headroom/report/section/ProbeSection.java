package dev.headroom.report.section;

import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.diagnosis.IoKind;
import dev.headroom.analysis.diagnosis.ProbeDoubt;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.document.Columns;
import dev.headroom.result.Probe;
import dev.headroom.result.SavedProbe;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the probes measured, side by side. */
public record ProbeSection(List<Probed> all) {
  /** {@code capacityBytes} is the one given for a backend, or else that of the file system. */
  public record Probed(String name, int position, Probe probe, long capacityBytes) {}

  private record Row(Probe.Measurement of, @Nullable String whose, Probe.Rates rates, long bytes) {}

  public static ProbeSection of(List<Assessment> backends, List<SavedProbe> others) {
    List<Probed> all = new ArrayList<>();
    for (Assessment each : backends) {
      for (Probe probe : each.backend().probe().stream().toList()) {
        long capacity = requireNonNullElse(each.given().capacityBytes(), capacityOf(probe));
        all.add(new Probed(each.name(), each.position(), probe, capacity));
      }
    }
    int position = backends.size();
    for (SavedProbe other : others) {
      all.add(new Probed(other.name(), position++, other.probe(), capacityOf(other.probe())));
    }
    return new ProbeSection(all);
  }

  private static long capacityOf(Probe probe) {
    return probe.hosts().stream().mapToLong(Probe.Host::capacityBytes).max().orElse(0);
  }

  public Block blocks() {
    return all.isEmpty() ? Block.group() : section("Raw storage", overview(), figures());
  }

  /** For each probe, the most that it reached of each kind of I/O that a database needs. */
  public Block headlines() {
    return Block.group(all.stream().map(each -> Block.answer(headline(each))));
  }

  private static String headline(Probed each) {
    StringJoiner reached = new StringJoiner(", ");
    for (IoKind kind : IoKind.values()) {
      kind.reached(each.probe())
          .ifPresent(iops -> reached.add(Figures.number(iops) + " " + describe(kind)));
    }
    return reached.length() == 0
        ? each.name() + " was not probed with a database's kinds of I/O."
        : "%s%s reached, per second: %s."
            .formatted(each.probe().direct() ? "" : "The page cache of ", each.name(), reached);
  }

  private static String describe(IoKind kind) {
    return switch (kind) {
      case DATA_READS -> "random reads";
      case DATA_WRITES -> "random writes";
      case LOG_WRITES -> "synced log writes";
    };
  }

  public Block overview() {
    return Block.group(Block.bullets(Block.Weight.WARNING, cautions().stream()), byDepth());
  }

  public Block figures() {
    Stream<String> patterns = measurements().map(ProbeSection::describe).distinct();
    Stream<Probed> fromMany = all.stream().filter(each -> each.probe().hosts().size() > 1);
    Stream<String> asides = Stream.concat(patterns, all.stream().map(ProbeSection::conditions));
    return Block.group(
        totals(),
        Block.group(fromMany.map(ProbeSection::byHost)),
        Block.bullets(Block.Weight.ASIDE, asides),
        preconditioning());
  }

  private List<String> cautions() {
    List<String> cautions = new ArrayList<>();
    for (Probed each : all) {
      ProbeDoubt.of(each.probe())
          .forEach(doubt -> cautions.add(each.name() + ": " + describe(doubt, each.probe()) + "."));
    }
    if (ProbeDoubt.areUnlike(all.stream().map(Probed::probe))) {
      cautions.add(
          "The probes differ in their file's size, their time, their hosts or their preconditioning, so more than the storage differs.");
    }
    return cautions;
  }

  private static String describe(ProbeDoubt doubt, Probe probe) {
    return switch (doubt) {
      case PAGE_CACHE ->
          "direct I/O was not available, so these are the figures of the page cache, and not of the storage";
      case ZFS_CACHE ->
          "ZFS can serve direct I/O from its own cache, so use a test file that is several times the size of the memory";
      case INCOMPLETE -> "the probe did not reach its end";
      case UNSETTLED ->
          "its write IOPS had not settled when preconditioning ended, so they may not last; allow it longer";
      case CPU_BOUND ->
          "fio used a whole core in %s, so the storage may have more to give; use a pattern with more jobs"
              .formatted(
                  probe.measurements().stream()
                      .filter(each -> each.total().cpuBound())
                      .map(Probe.Measurement::pattern)
                      .distinct()
                      .collect(joining(", ")));
    };
  }

  /** Rows of the same pattern and depth stand together. */
  private Block totals() {
    Map<List<Object>, List<Row>> rows = new LinkedHashMap<>();
    for (Probed each : all) {
      for (Probe.Measurement of : each.probe().measurements()) {
        rows.computeIfAbsent(List.of(of.pattern(), of.queue()), first -> new ArrayList<>())
            .add(
                new Row(of, all.size() > 1 ? each.name() : null, of.total(), each.capacityBytes()));
      }
    }
    return table("Storage", rows.values().stream().flatMap(List::stream).toList());
  }

  private static Block byHost(Probed each) {
    List<Row> rows = new ArrayList<>();
    for (Probe.Measurement of : each.probe().measurements()) {
      for (int host = 0; host < of.byHost().size(); host++) {
        rows.add(new Row(of, each.probe().hosts().get(host).name(), of.byHost().get(host), 0));
      }
    }
    return new Block.Folded("Each host of " + each.name(), table("Host", rows));
  }

  private static Block table(String whose, List<Row> rows) {
    Columns<Row> table =
        Columns.of(rows)
            .text("Pattern", row -> row.of.pattern())
            .count("Depth", row -> row.of.queue())
            .text(whose, Row::whose);
    side("Read IOPS", table.part(row -> row.rates.read()));
    side("Write IOPS", table.part(row -> row.rates.write()));
    return table
        .number("IOPS per GB", row -> row.bytes > 0 ? row.rates.iops() / (row.bytes / 1e9) : null)
        .table();
  }

  private static void side(String title, Columns<Probe.Side> side) {
    side.number(title, Probe.Side::iops)
        .figure("MB/s", Probe.Side::bytesPerSecond, Figures::millions)
        .figure("Mean ms", Probe.Side::meanMs, Figures::latency)
        .figure("p99 ms", Probe.Side::p99Ms, Figures::latency);
  }

  private static String describe(Probe.Measurement each) {
    int block = each.blockBytes();
    return "%s is %s %s, %s%% reads%s%s."
        .formatted(
            each.pattern(),
            block % 1024 == 0 ? Figures.count(block / 1024) + " KiB" : block + " B",
            each.random() ? "random" : "sequential",
            each.readPercent(),
            each.jobs() > 1 ? ", from " + each.jobs() + " jobs" : "",
            each.sync() ? ", with each write synced" : "");
  }

  private static String conditions(Probed each) {
    Probe probe = each.probe();
    int hosts = probe.hosts().size();
    return "%s: %s s per measurement, on a file of %s%s in %s (%s). IOPS per GB are for a volume of %s."
        .formatted(
            each.name(),
            probe.seconds(),
            Figures.bytes((double) probe.sizeBytes()),
            hosts > 1 ? " for each of " + hosts + " hosts, each at the depth shown," : "",
            probe.directory(),
            probe.hosts().stream()
                .map(host -> host.fileSystem() + ", " + host.fio() + ", " + host.engine())
                .distinct()
                .collect(joining("; ")),
            Figures.bytes((double) each.capacityBytes()));
  }

  private Block preconditioning() {
    Chart chart =
        Chart.lines(
            "Write IOPS while preconditioning", Axis.linear("minutes"), Axis.linear("write IOPS"));
    List<String> rounds = new ArrayList<>();
    for (Probed each : all) {
      Probe.Preconditioning done = each.probe().preconditioning();
      if (done != null) {
        Chart.Series series = chart.add(each.name(), each.position());
        for (double iops : done.writeIops()) {
          series.through(
              Chart.Point.at((series.points().size() + 1) * each.probe().seconds() / 60.0, iops));
        }
        rounds.add(
            each.name() + (done.settled() ? " settled" : " did not settle") + describe(done));
      }
    }
    return Block.inside(
            section("Preconditioning", Chart.row(chart), Block.bullets(rounds.stream())))
        .explained(
            "Through a file, only the blocks of that file are rewritten. A drive with free or trimmed space stays faster than it will be when full, and a cache that is larger than the file is never outrun.");
  }

  private static String describe(Probe.Preconditioning done) {
    return " after %s had been written. Write IOPS by round: "
            .formatted(Figures.bytes((double) done.writtenBytes()))
        + done.writeIops().stream().map(Figures::number).collect(joining("; ", "", "."));
  }

  /** Two charts for each pattern that was measured at more than one depth. */
  private Block byDepth() {
    List<Chart> charts = new ArrayList<>();
    for (String pattern : measurements().map(Probe.Measurement::pattern).distinct().toList()) {
      charts.add(byDepth("IOPS", pattern, "IOPS", Probe.Rates::iops));
      charts.add(byDepth("Latency", pattern, "mean latency, ms", Probe.Rates::meanMs));
    }
    charts.removeIf(chart -> chart.series().stream().allMatch(line -> line.points().size() < 2));
    return Chart.row(charts.stream());
  }

  private Chart byDepth(
      String what, String pattern, String y, Function<Probe.Rates, Double> figure) {
    String title = what + " of " + pattern + " against queue depth";
    Chart chart = Chart.lines(title, Axis.linear("queue depth"), Axis.linear(y));
    for (Probed each : all) {
      each.probe().measurements().stream()
          .filter(of -> of.pattern().equals(pattern))
          .map(of -> Chart.Point.at(of.queue(), figure.apply(of.total())))
          .forEach(chart.add(each.name(), each.position())::through);
    }
    chart.series().removeIf(series -> series.points().isEmpty());
    return chart;
  }

  private Stream<Probe.Measurement> measurements() {
    return all.stream().flatMap(each -> each.probe().measurements().stream());
  }
}
