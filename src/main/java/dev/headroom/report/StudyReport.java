package dev.headroom.report;

import static dev.headroom.report.document.Block.aside;
import static dev.headroom.report.document.Block.folded;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.inside;
import static dev.headroom.report.document.Block.paragraph;
import static dev.headroom.report.document.Block.section;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.trust.Trust;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Html;
import dev.headroom.report.document.TextFormat;
import dev.headroom.report.section.AgentTables;
import dev.headroom.report.section.Answer;
import dev.headroom.report.section.Configuration;
import dev.headroom.report.section.CostTables;
import dev.headroom.report.section.Guidance;
import dev.headroom.report.section.HoldSection;
import dev.headroom.report.section.IoTables;
import dev.headroom.report.section.LimitTables;
import dev.headroom.report.section.LoadCurves;
import dev.headroom.report.section.ReplicaTables;
import dev.headroom.report.section.SettingCharts;
import dev.headroom.report.section.StatementTables;
import dev.headroom.report.section.StepTables;
import dev.headroom.report.section.TimeSpent;
import dev.headroom.report.section.Timelines;
import dev.headroom.report.text.CautionText;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.text.Figures;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One or more runs as a document: which sections there are, and in what order.
 *
 * @param targetUsers the number of users to estimate the IOPS for, if the command named one
 */
public record StudyReport(Study study, Trust trust, Block probes, @Nullable Integer targetUsers)
    implements Document {
  /** The most characters that GitHub takes in a comment. */
  private static final int LONGEST_COMMENT = 65_536;

  /** The answer comes last, where the eye lands on a terminal. */
  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(
        StepTables.brief(study),
        HoldSection.summary(study),
        ReplicaTables.all(study),
        probes,
        IoTables.againstProbe(study),
        IoTables.estimate(study, targetUsers),
        Configuration.differences(study),
        Configuration.disclaimers(study),
        TimeSpent.gaps(study),
        TimeSpent.bottlenecks(study),
        StatementTables.slowest(study),
        LimitTables.standings(study),
        SettingCharts.all(study),
        section("Notes", CautionText.bullets(Block.Weight.ASIDE, trust.notes())),
        Guidance.everyCaution(trust),
        Guidance.warnings(trust),
        Answer.headline(study),
        Answer.lines(study),
        Guidance.trust(trust),
        Guidance.next(trust));
  }

  /** A comment on a pull request: the answer, with the main tables folded if they fit. */
  @Override
  public String markdown() {
    Block first = firstScreen();
    Block more = aside(HTML_FILE + " has the charts and every step.");
    Block evidence =
        folded(
            SettingCharts.all(study),
            LimitTables.standings(study),
            Guidance.everyCaution(trust),
            Guidance.warnings(trust),
            notes(),
            HoldSection.summary(study),
            LimitTables.others(study),
            TimeSpent.bottlenecks(study),
            StatementTables.all(study),
            ReplicaTables.all(study),
            Configuration.differences(study),
            section("Below the knee", LoadCurves.gains(study)),
            IoTables.perThousand(study),
            TimeSpent.gaps(study),
            IoTables.againstProbe(study),
            IoTables.estimate(study, targetUsers),
            probes,
            CostTables.all(study),
            Configuration.workload(study));
    String whole = TextFormat.MARKDOWN.render(first, evidence, more);
    return whole.length() <= LONGEST_COMMENT
        ? whole
        : TextFormat.MARKDOWN.render(first, Configuration.disclaimers(study), more);
  }

  @Override
  public String html() {
    Block evidence =
        study.steps().findAny().isEmpty()
            ? group(Timelines.of(study), section("Storage", inside(probes)))
            : group(response(), HoldSection.all(study), time(), storage());
    Block rest = group(SettingCharts.all(study), evidence, CostTables.all(study), details());
    return Html.render(title(), firstScreen(), rest);
  }

  private Block firstScreen() {
    return group(
        new Block.Heading(1, title()),
        Answer.headline(study),
        Block.panels(Answer.table(study), Answer.chart(study)),
        Block.panels(
            Guidance.trust(trust), group(Guidance.next(trust), StatementTables.slowest(study))),
        group(study.saved().stream().map(this::description)));
  }

  /** What is said of one run must not seem to be said of all. */
  private Block description(SavedResult saved) {
    String text = saved.result().about().description();
    return text == null
        ? group()
        : paragraph((study.saved().size() > 1 ? saved.label() + ": " : "") + text);
  }

  private Block response() {
    return section(
        "Response time",
        LoadCurves.response(study),
        inside(LimitTables.standings(study)),
        folded(
            LimitTables.others(study), section("Below the knee", LoadCurves.belowTheKnee(study))),
        folded(
            LoadCurves.throughput(study), LoadCurves.percentiles(study), LoadCurves.types(study)));
  }

  private Block time() {
    return section(
        "Where the time goes",
        TimeSpent.charts(study),
        inside(StatementTables.all(study), ReplicaTables.all(study)),
        folded(TimeSpent.bottlenecks(study), Timelines.of(study)));
  }

  private Block storage() {
    return section(
        "Storage",
        inside(IoTables.perThousand(study), IoTables.estimate(study, targetUsers)),
        folded(IoTables.reads(study), IoTables.againstProbe(study), probes));
  }

  private Block details() {
    Stream<String> origins =
        study.distinct(
            run -> "Started " + run.started() + " with Headroom " + run.headroom() + ".");
    return section(
        "Details",
        folded(Guidance.everyCaution(trust), Guidance.warnings(trust), notes()),
        folded(Configuration.differences(study), TimeSpent.gaps(study), AgentTables.of(study)),
        folded(StepTables.all(study), Configuration.all(study), Configuration.workload(study)),
        group(origins.map(Block::aside)));
  }

  private Block notes() {
    Block notes = CautionText.bullets(Block.Weight.ASIDE, trust.notes());
    return section("Notes on the figures", Answer.meaningOfIntervals(study), notes);
  }

  private String title() {
    return study.distinct(Result::name).collect(Figures.listing());
  }
}
