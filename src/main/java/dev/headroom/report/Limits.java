package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.LimitStanding;
import dev.headroom.analysis.OtherLimits;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How each of the run's limits stands, and what the steps show of others. */
record Limits(ComparedResults results) {
  Block standings() {
    List<LimitStanding> rows =
        results.backends().stream().flatMap(each -> LimitStanding.of(each).stream()).toList();
    Columns<LimitStanding> table =
        Columns.of(rows)
            .text("Backend", LimitStanding::name)
            .text("Limit", row -> row.limit().toString())
            .figure("Breaks at " + results.by().symbol(), Limits::breaksAt);
    table
        .ifPresent(LimitStanding::measured)
        .text(
            "Measured near the cutoff",
            near ->
                "%s (%s of it) at %s"
                    .formatted(
                        Figures.millis(near.ms()),
                        Figures.wholePercent(near.share()),
                        near.load()));
    return rows.isEmpty()
        ? Block.group()
        : section(
            "Each limit",
            table.table(row -> row.binding() ? Block.Weight.WARNING : Block.Weight.PLAIN));
  }

  private static String breaksAt(LimitStanding row) {
    return !row.alone().answered()
        ? Objects.requireNonNullElse(row.alone().reason(), Columns.UNKNOWN)
        : (row.binding() ? "first: " : "")
            + CutoffText.brief(row.alone())
            + (row.alone().sharp() ? " (" + CutoffText.interval(row.alone()) + ")" : "");
  }

  Block others() {
    List<Map.Entry<ComparedBackend, OtherLimits.Bounds>> rows =
        results.backends().stream()
            .flatMap(each -> OtherLimits.of(each).stream().map(bounds -> Map.entry(each, bounds)))
            .toList();
    return rows.isEmpty()
        ? Block.group()
        : section(
            "The cutoff at other limits",
            Columns.of(rows)
                .text("Backend", row -> row.getKey().name())
                .text("Limit", row -> row.getValue().limit().toString())
                .figure(
                    "Cutoff, " + results.by().symbol(),
                    row ->
                        row.getValue().own()
                            ? CutoffText.brief(row.getKey().cutoff())
                            : bounds(row.getValue()))
                .table(),
            aside(
                "Only the run's own limit has a cutoff. The other figures are bounds from short steps, which can miss a slow phase of the server. `report DIR --set cutoff.limit=100ms` judges the whole run again."));
  }

  private static String bounds(OtherLimits.Bounds bounds) {
    String low = CutoffText.count(bounds.low());
    String high = CutoffText.count(bounds.high());
    if (bounds.low() == null) {
      return bounds.high() == null ? "cannot tell" : "below " + high;
    }
    return bounds.high() == null ? "at least " + low : low + " to " + high;
  }
}
