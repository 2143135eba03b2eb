package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.IoKind;
import dev.headroom.result.Measurement;
import dev.headroom.result.Probe;
import dev.headroom.result.Telemetry;
import dev.headroom.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The I/O that each database used, against what its storage can give and more users would need. */
record Sizing(ComparedResults results) {
  private record Use(
      String name, Measurement step, IoKind kind, double used, Optional<Double> reached) {}

  private record Estimate(String name, int users, Measurement step) {
    @Nullable String scale(Optional<Double> rate) {
      return rate.map(value -> new BigDecimal(value * users / step.load(), new MathContext(2)))
          .map(rough -> "about " + Figures.count(Math.round(rough.doubleValue())))
          .orElse(null);
    }
  }

  Block againstProbe() {
    List<Use> rows = new ArrayList<>();
    for (ComparedBackend each : results.backends()) {
      // The page cache's figures are no measure of what the storage has left.
      Probe probe = each.backend().probe().filter(Probe::direct).orElse(null);
      Measurement step = each.atCutoff().orElse(null);
      if (probe != null && step != null) {
        for (IoKind kind : IoKind.values()) {
          kind.used(step)
              .ifPresent(
                  used -> rows.add(new Use(each.name(), step, kind, used, kind.reached(probe))));
        }
      }
    }
    Columns<Use> table =
        Columns.of(rows)
            .text("Backend", Use::name)
            .load("At " + results.by().symbol(), row -> row.step.load())
            .text("Of", row -> title(row.kind))
            .number("The server's IOPS", Use::used)
            .number("The probe's IOPS", row -> row.reached.orElse(null))
            .figure(
                "Share",
                row -> row.reached.map(most -> row.used / most).orElse(null),
                Figures::wholePercent)
            .number("The host's disks", row -> row.kind.onDisks(row.step).orElse(null));
    return rows.isEmpty()
        ? Block.group()
        : section(
            "The database against the probe",
            table.table(),
            aside(
                "The server's count is from the hold, or else the highest step that passed. The probe's is from its best pattern of that kind, which had the storage to itself. A share can pass 100%: the server also counts reads that the system's file cache served and writes that it merged, and its log may be on other storage. The host's disks count what reached any of them, the log included."));
  }

  /** For the users that were named, or else for each run's {@code target-users}. */
  Block estimate(@Nullable Integer named) {
    List<Estimate> rows = new ArrayList<>();
    for (ComparedBackend each : results.backends()) {
      Integer users = named != null ? named : each.result().about().targetUsers();
      Measurement step = each.atCutoff().orElse(null);
      if (users != null && step != null && IoKind.DATA_READS.used(step).isPresent()) {
        rows.add(new Estimate(each.name(), users, step));
      }
    }
    Columns<Estimate> table =
        Columns.of(rows)
            .text("Backend", Estimate::name)
            .count("For users", Estimate::users)
            .count("Scaled from users", row -> row.step.users());
    for (IoKind kind : IoKind.values()) {
      table.figure(title(kind), row -> row.scale(kind.used(row.step)));
    }
    table.figure(
        "All the host's disks", row -> row.scale(row.step.overDisks(Telemetry.Disk::iops)));
    return rows.isEmpty()
        ? Block.group()
        : section(
            "An estimate of the IOPS that more or fewer users would need",
            table.table(),
            aside(
                "This is an estimate, and was not measured: the rates at the cutoff, in proportion to the users. It assumes the same data and memory, and that nothing else becomes the limit."));
  }

  static String title(IoKind kind) {
    return switch (kind) {
      case DATA_READS -> "Data reads";
      case DATA_WRITES -> "Data writes";
      case LOG_WRITES -> "Log writes";
    };
  }
}
