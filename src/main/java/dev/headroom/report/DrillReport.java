package dev.headroom.report;

import static dev.headroom.report.document.Block.folded;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.answer.Alerts;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.BackendRun;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.analysis.trust.DrillAdvice;
import dev.headroom.analysis.trust.Trust;
import dev.headroom.config.model.Limit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Block.Weight;
import dev.headroom.report.document.Columns;
import dev.headroom.report.document.Html;
import dev.headroom.report.document.TextFormat;
import dev.headroom.report.section.AlertSection;
import dev.headroom.report.section.ConfigurationSection;
import dev.headroom.report.section.Guidance;
import dev.headroom.report.section.MachineTables;
import dev.headroom.report.section.StepTables;
import dev.headroom.report.section.TimeSection;
import dev.headroom.report.section.Timelines;
import dev.headroom.report.text.DrillText;
import dev.headroom.report.text.GateText;
import dev.headroom.result.Drill;
import dev.headroom.result.Result;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more drills as a document. */
record DrillReport(Study study, Trust trust, Gates gates) implements Document {
  private record Row(BackendRun run, Drill event) {}

  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(
        events(), guidance(Weight.PLAIN), GateText.section(gates), answer());
  }

  @Override
  public String markdown() {
    Block details = folded(MachineTables.replicas(study), ConfigurationSection.workload(study));
    return TextFormat.MARKDOWN.render(opening(), method(), details);
  }

  @Override
  public String html() {
    String remark =
        "Step 1 is the time before the first event. Each later step starts with a new load, or a second before a command.";
    Block details =
        section(
            "Details",
            Guidance.cautions(Weight.ASIDE, trust.notes()),
            folded(Guidance.everyCaution(trust)),
            folded(StepTables.all(study).explained(remark), TimeSection.gaps(study)),
            folded(ConfigurationSection.all(study), ConfigurationSection.workload(study)));
    Block first = group(opening(), Timelines.of(study), method());
    return Html.render(title(), first, group(MachineTables.replicas(study), details));
  }

  private Block opening() {
    return group(
        new Block.Heading(1, title()),
        answer(),
        GateText.section(gates),
        events(),
        guidance(Weight.WARNING));
  }

  private Block method() {
    Stream<Limit> limits = study.distinct(Result::limits).flatMap(List::stream).distinct();
    return Block.aside(
        "The outage is the longest time with no commit on the primary. The recovery runs from the start of the event, or from the end of a load that lasts for a time, until the limits (%s) are met again and stay met, with the backlog served. The slowdown is that of the mean response."
            .formatted(limits.map(Limit::toString).collect(joining(", "))));
  }

  private Block answer() {
    return group(
        AlertSection.of(Alerts.of(trust, gates)),
        group(study.backends().stream().map(DrillText::answer).map(Block::answer)));
  }

  private Block events() {
    List<Row> rows = new ArrayList<>();
    study.runs().forEach(run -> run.events().forEach(event -> rows.add(new Row(run, event))));
    Columns<Drill> table =
        Columns.of(rows)
            .text("Backend", row -> row.run.name())
            .part(Row::event)
            .text("Event", Drill::name)
            .text("Load", event -> event.load() == null ? null : DrillText.load(event))
            .figure("Outage", DrillReport::outage)
            .figure("Recovery", DrillReport::recovery)
            .<Double>figure(
                "Slowdown",
                event -> event.outage() == Drill.Outage.NONE ? event.slowdown() : null,
                ratio -> DrillText.times(ratio) + "x")
            .<Double>figure("Worst", Drill::worstMs, Figures::millis)
            .count("Failed", Drill::failed)
            .count("In doubt", Drill::inDoubt)
            .figure("Lost", DrillReport::lost);
    String load =
        study.runs().stream()
            .flatMap(run -> run.steps().stream().limit(1))
            .map(step -> " at " + step.offered())
            .distinct()
            .collect(joining(" and"));
    return section("Events" + load, table.table());
  }

  private static String outage(Drill event) {

    return event.outage() == Drill.Outage.NONE ? "none" : DrillText.outageLength(event);
  }

  private static String recovery(Drill event) {
    return event.recoverySeconds() == null
        ? "not seen"
        : DrillText.seconds(event.recoverySeconds());
  }

  private static @Nullable String lost(Drill event) {
    Long most = event.lostAtMost();
    return most == null ? null : DrillText.range(requireNonNullElse(event.lost(), 0L), most);
  }

  private Block guidance(Weight weight) {
    Block cautions = Guidance.untold(weight, trust, Alerts.of(trust, gates));
    if (study.runs().stream().allMatch(run -> run.events().isEmpty())) {
      return cautions;
    }
    String spread =
        "Each time is from one try, and has no interval. Run the drill again to see how much it varies.";
    return Block.panels(
        section("How far to trust it", Block.paragraph(spread), cautions),
        section(
            "What to try next",
            Block.bullets(DrillAdvice.of(study).stream().map(DrillReport::describe))));
  }

  private static String describe(DrillAdvice advice) {
    return switch (advice) {
      case KEEP_COMMITS -> "Commits were lost. Try synchronous commits, and a synchronous replica.";
      case SHORTEN_OUTAGE ->
          "For a shorter outage, try a faster failover or restart, and shorter timeouts in the driver.";
      case ADD_CAPACITY ->
          "The server fell behind. `run` finds what limits it, and `tune` what helps.";
    };
  }

  private String title() {
    return "Drill: " + study.distinct(Result::name).collect(Figures.listing());
  }
}
