package dev.headroom.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Caution;
import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.config.model.Limit;
import dev.headroom.result.Drill;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.stream.Stream;

/** One or more drills as a document. */
final class DrillReport implements Document {
  private record Row(ComparedBackend backend, Drill event) {}

  private final ComparedResults results;
  private final Appendix appendix;

  DrillReport(List<SavedResult> saved) {
    results = ComparedResults.of(saved);
    appendix = new Appendix(results);
  }

  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(events(), cautions(Block.Weight.PLAIN), answer());
  }

  @Override
  public String markdown() {
    return TextFormat.MARKDOWN.render(
        opening(),
        method(),
        Block.folded(new Nodes(results).all()),
        Block.folded(appendix.workload()));
  }

  @Override
  public String html() {
    Block details =
        Block.section(
            "Details",
            CautionText.bullets(Block.Weight.ASIDE, Caution.notes(results)),
            Block.folded(
                Block.group(
                    appendix.steps(),
                    Block.aside(
                        "Step 1 is the time before the first event. Each later step starts a second before its event."))),
            Block.folded(Block.section("What could not be read", new ServerWork(results).gaps())),
            Block.folded(appendix.configuration()),
            Block.folded(appendix.workload()));
    return Html.render(
        title(),
        Block.group(opening(), new Timelines(results).ofDrills(), method()),
        Block.group(new Nodes(results).all(), details));
  }

  private Block opening() {
    return Block.group(
        new Block.Heading(1, title()), answer(), events(), cautions(Block.Weight.WARNING));
  }

  private Block method() {
    return Block.aside(
        "The outage is the longest time with no commit on the primary. The recovery runs from the start of the command until the limits (%s) are met again and stay met, with the backlog served. The slowdown is that of the mean response."
            .formatted(
                results
                    .distinct(Result::limits)
                    .flatMap(List::stream)
                    .distinct()
                    .map(Limit::toString)
                    .collect(joining(", "))));
  }

  private Block answer() {
    return Block.group(
        results.backends().stream()
            .map(
                each ->
                    new Block.Paragraph(
                        String.join(" ", DrillText.sentences(each.name(), each.backend())),
                        Block.Weight.ANSWER)));
  }

  private Block events() {
    List<Row> rows =
        results.backends().stream()
            .flatMap(each -> each.backend().drills().stream().map(event -> new Row(each, event)))
            .toList();
    Columns<Drill> table =
        Columns.of(rows)
            .text("Backend", row -> row.backend().nameOf(row.event().repeat()))
            .part(Row::event)
            .text("Event", Drill::name)
            .figure(
                "Outage",
                event ->
                    event.outage() == Drill.Outage.NONE
                        ? "none"
                        : (event.outage() == Drill.Outage.UNENDED ? "over " : "")
                            + DrillText.seconds(event.outageSeconds()))
            .figure(
                "Recovery",
                event ->
                    event.recoverySeconds() == null
                        ? "not seen"
                        : DrillText.seconds(event.recoverySeconds()))
            .<Double>figure(
                "Slowdown",
                event -> event.outage() == Drill.Outage.NONE ? event.slowdown() : null,
                ratio -> DrillText.times(ratio) + "x")
            .count("Failed", Drill::failed)
            .count("In doubt", Drill::inDoubt)
            .figure(
                "Lost",
                event ->
                    event.lostAtMost() == null
                        ? null
                        : DrillText.range(
                            requireNonNullElse(event.lost(), 0L), event.lostAtMost()));
    String load =
        results.steps().map(step -> " at " + step.offered()).distinct().collect(joining(" and"));
    return rows.isEmpty() ? Block.group() : Block.section("Events" + load, table.table());
  }

  private Block cautions(Block.Weight weight) {
    return Block.section(
        "Cautions",
        CautionText.bullets(
            weight,
            Stream.concat(Caution.grave(results).stream(), Caution.lesser(results).stream())
                .toList()));
  }

  private String title() {
    return "Drill: " + results.distinct(Result::name).collect(Figures.listing());
  }
}
