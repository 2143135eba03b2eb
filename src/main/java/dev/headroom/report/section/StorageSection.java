package dev.headroom.report.section;

import static dev.headroom.report.document.Block.section;
import static org.apache.commons.lang3.StringUtils.capitalize;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.cost.IoUse;
import dev.headroom.analysis.diagnosis.IoKind;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.document.Columns;
import dev.headroom.result.step.Telemetry;
import dev.headroom.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The I/O that each database used, against what its storage can give and more users would need. */
public final class StorageSection {
  private StorageSection() {}

  public static Block perThousand(Study study) {
    String unit = study.by().symbol();
    Columns<IoUse> table =
        Columns.of(study.backends())
            .text("Backend", Assessment::name)
            .ifPresent(IoUse::of)
            .load("Measured at " + unit, use -> use.at().load());
    for (IoKind kind : IoKind.values()) {
      table.number(capitalize(kind.title()), use -> use.scaledTo(1000, kind));
    }
    table
        .number("All three", use -> use.scaledTo(1000, IoKind.values()))
        .number("All the host's disks", use -> use.disksScaledTo(1000));
    String remark =
        "Operations per second in the hold, or else at the highest step that passed, for each thousand of its %s. They apply to this data and this much memory. Data and log are as the server counts them: one that works through the system's file cache counts reads that the cache served and writes that it merged.";
    return section(
        "IOPS for a thousand " + unit,
        uses(study).anyMatch(IoUse::isKnown)
            ? table.table().explained(remark.formatted(unit))
            : Block.paragraph("No step that passed has figures on the server's I/O."));
  }

  /** An estimate for the users that were named, or else for each run's {@code target-users}. */
  public static Block estimate(Study study, @Nullable Integer named) {
    Function<IoUse, @Nullable Integer> users =
        use -> named != null ? named : use.backend().result().about().targetUsers();
    Columns<IoUse> table =
        Columns.of(uses(study).filter(use -> use.isKnown() && users.apply(use) != null).toList())
            .text("Backend", use -> use.backend().name())
            .count("For users", users::apply)
            .load("Scaled from users", use -> use.at().load());
    for (IoKind kind : IoKind.values()) {
      table.figure(capitalize(kind.title()), use -> about(use.scaledTo(users.apply(use), kind)));
    }
    table.figure("All the host's disks", use -> about(use.disksScaledTo(users.apply(use))));
    return section("An estimate of the IOPS that more or fewer users would need", table.table())
        .explained(
            "This is an estimate, and was not measured: the rates at the cutoff, in proportion to the users. It assumes the same data and memory, and that nothing else becomes the limit.");
  }

  private static @Nullable String about(@Nullable Double iops) {
    return iops == null
        ? null
        : "about "
            + Figures.count(Math.round(new BigDecimal(iops, new MathContext(2)).doubleValue()));
  }

  public static Block againstProbe(Study study) {
    Block table =
        Columns.of(uses(study).flatMap(IoUse::againstProbe).toList())
            .text("Backend", row -> row.use().backend().name())
            .load("At " + study.by().symbol(), row -> row.use().at().load())
            .text("Of", row -> capitalize(row.kind().title()))
            .number("The server's IOPS", IoUse.AgainstProbe::used)
            .number("The probe's IOPS", IoUse.AgainstProbe::reached)
            .figure("Share", IoUse.AgainstProbe::share, Figures::wholePercent)
            .number("The host's disks", row -> row.kind().onDisks(row.use().at()).orElse(null))
            .table();
    return section("The database against the probe", table)
        .explained(
            "The server's count is from the hold, or else the highest step that passed. The probe's is from its best pattern of that kind, which had the storage to itself. A share can pass 100%: the server also counts reads that the system's file cache served and writes that it merged, and its log may be on other storage. The host's disks count what reached any of them, the log included.");
  }

  public static Block reads(Study study) {
    StepPlots.Figure ms = step -> IoKind.DATA_READS.flow(step).map(Telemetry.Flow::meanMs);
    return section(
        "Data reads at each load",
        Chart.row(
            StepPlots.byBackend(
                study, "Data reads", Axis.linear("reads per second"), IoKind.DATA_READS::used),
            StepPlots.byBackend(study, "Time for a data read", Axis.log("mean, ms"), ms)));
  }

  private static Stream<IoUse> uses(Study study) {
    return study.backends().stream().flatMap(each -> IoUse.of(each).stream());
  }
}
