package dev.headroom.report;

import dev.headroom.result.Figures;
import dev.headroom.result.Measurement;
import dev.headroom.result.Probe;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The I/O that each database used, against what its storage can give and what more users would
 * need.
 */
record Sizing(Lineup lineup) {
  /** Larger blocks measure bandwidth, and say little about a database's pages. */
  private static final int LARGEST_PAGE = 16 * 1024;

  private enum Kind {
    DATA_READS("Data reads"),
    DATA_WRITES("Data writes"),
    LOG_WRITES("Log writes");

    final String title;

    Kind(String title) {
      this.title = title;
    }

    Optional<Double> used(Measurement step) {
      return ServerWork.rate(
          step,
          server ->
              switch (this) {
                case DATA_READS -> server.dataReads();
                case DATA_WRITES -> server.dataWrites();
                case LOG_WRITES -> server.logWrites();
              });
    }

    /** The best of the patterns that are like this kind of I/O. */
    Optional<Double> reached(Probe probe) {
      return probe.measurements().stream()
          .filter(
              each ->
                  each.blockBytes() <= LARGEST_PAGE
                      && (this == LOG_WRITES ? each.sync() && !each.random() : each.random()))
          .flatMap(
              each ->
                  Stream.ofNullable(
                      this == DATA_READS ? each.total().read() : each.total().write()))
          .map(Probe.Side::iops)
          .max(Double::compare);
    }

    Optional<Double> onDisks(Measurement step) {
      return this == LOG_WRITES
          ? Optional.empty()
          : ServerWork.overDisks(
              step, disk -> this == DATA_READS ? disk.readsPerSecond() : disk.writesPerSecond());
    }
  }

  List<Block> againstProbe() {
    List<Block.Row> rows = new ArrayList<>();
    for (Contender each : lineup.all()) {
      // The page cache's figures are no measure of what the storage has left.
      each.backend()
          .probe()
          .filter(Probe::direct)
          .ifPresent(
              probe ->
                  each.atCutoff()
                      .ifPresent(
                          step ->
                              Arrays.stream(Kind.values())
                                  .filter(kind -> kind.used(step).isPresent())
                                  .forEach(
                                      kind ->
                                          rows.add(
                                              Block.Row.of(
                                                  each.name(),
                                                  Stream.of(
                                                      Figures.count(step.users()),
                                                      kind.title,
                                                      Cells.number(kind.used(step)),
                                                      Cells.number(kind.reached(probe)),
                                                      kind.used(step)
                                                          .flatMap(
                                                              used ->
                                                                  kind.reached(probe)
                                                                      .map(
                                                                          reached ->
                                                                              Figures.wholePercent(
                                                                                  used / reached)))
                                                          .orElse(Cells.UNKNOWN),
                                                      Cells.number(kind.onDisks(step))))))));
    }
    return rows.isEmpty()
        ? List.of()
        : List.of(
            new Block.Heading(2, "The database against the probe"),
            Cells.table(
                "Backend",
                List.of(
                    ">At users",
                    "Of",
                    ">The server's IOPS",
                    ">The probe's IOPS",
                    ">Share",
                    ">The host's disks"),
                rows),
            new Block.Paragraph(
                "The server's count is from the hold, or else the highest step that passed, and the probe's from its best pattern of that kind, which had the storage to itself. A share can pass 100%: the server also counts reads that the system's file cache served and writes that it merged, and its log may be on other storage. The host's disks count what reached any of them, the log included.",
                Block.Weight.ASIDE));
  }

  /** For the users that were named, or else for each run's {@code target-users}. */
  List<Block> estimate(@Nullable Integer named) {
    List<Block.Row> rows = new ArrayList<>();
    for (Contender each : lineup.all()) {
      Integer users = named != null ? named : each.result().about().targetUsers();
      Measurement step =
          each.atCutoff().filter(passed -> Kind.DATA_READS.used(passed).isPresent()).orElse(null);
      if (users != null && step != null) {
        Stream<Optional<Double>> rates =
            Stream.concat(
                Arrays.stream(Kind.values()).map(kind -> kind.used(step)),
                Stream.of(
                    ServerWork.overDisks(
                        step, disk -> disk.readsPerSecond() + disk.writesPerSecond())));
        rows.add(
            Block.Row.of(
                each.name(),
                Stream.concat(
                    Stream.of(Figures.count(users), Figures.count(step.users())),
                    rates.map(
                        rate ->
                            rate.map(value -> "about " + roughly(value * users / step.users()))
                                .orElse(Cells.UNKNOWN)))));
      }
    }
    return rows.isEmpty()
        ? List.of()
        : List.of(
            new Block.Heading(2, "An estimate of the IOPS that more or fewer users would need"),
            Cells.table(
                "Backend",
                List.of(
                    ">For users",
                    ">Scaled from users",
                    ">Data reads",
                    ">Data writes",
                    ">Log writes",
                    ">All the host's disks"),
                rows),
            new Block.Paragraph(
                "This is an estimate, and was not measured: the rates at the cutoff, in proportion to the users. It assumes the same data and memory, and that nothing else becomes the limit.",
                Block.Weight.ASIDE));
  }

  private static String roughly(double value) {
    return Figures.count(
        new BigDecimal(value, new MathContext(2)).setScale(0, RoundingMode.HALF_UP).longValue());
  }
}
