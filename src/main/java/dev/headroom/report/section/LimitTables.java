package dev.headroom.report.section;

import static dev.headroom.report.document.Block.section;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.response.LimitStanding;
import dev.headroom.analysis.response.OtherLimit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Block.Weight;
import dev.headroom.report.document.Columns;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.Cutoff;
import dev.headroom.text.Figures;

/** How each of the run's limits stands, and what the steps show of others. */
public final class LimitTables {
  private LimitTables() {}

  public static Block standings(Study study) {
    Columns<LimitStanding> table =
        Columns.of(study.gather(LimitStanding::of))
            .text("Backend", LimitStanding::name)
            .text("Limit", row -> row.limit().toString())
            .figure("Breaks at " + study.by().symbol(), LimitTables::breaksAt);
    table.part(LimitStanding::measured).text("Measured near the cutoff", LimitTables::measured);
    return section("Each limit", table.table(row -> row.binding() ? Weight.WARNING : Weight.PLAIN));
  }

  private static String breaksAt(LimitStanding row) {
    Cutoff alone = row.alone();
    return alone instanceof Cutoff.Unknown unknown
        ? unknown.reason().message()
        : (row.binding() ? "first: " : "") + CutoffText.brief(alone) + CutoffText.inBrackets(alone);
  }

  private static String measured(LimitStanding.Measured near) {
    return "%s (%s of it) at %s"
        .formatted(Figures.millis(near.ms()), Figures.wholePercent(near.share()), near.load());
  }

  public static Block others(Study study) {
    Columns<OtherLimit> table =
        Columns.of(study.gather(OtherLimit::of))
            .text("Backend", row -> row.backend().name())
            .text("Limit", row -> row.limit().toString())
            .figure(
                "Cutoff, " + study.by().symbol(),
                row -> CutoffText.brief(row.cutoff(), Figures::load));
    return section("The cutoff at other limits", table.table())
        .explained(
            "Only the run's own limit has a cutoff. The other figures are bounds from short steps, which can miss a slow phase of the server. `report DIR --set cutoff.limit=100ms` judges the whole run again.");
  }
}
