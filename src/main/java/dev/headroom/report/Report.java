package dev.headroom.report;

import static dev.headroom.report.Block.folded;
import static dev.headroom.report.Block.inside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.Conditions;
import dev.headroom.result.Result;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more results as a document: which sections there are, and in what order. */
public final class Report implements Document {
  public static final String HTML_FILE = "report.html";
  public static final String MARKDOWN_FILE = "summary.md";

  /** The most characters that GitHub takes in a comment. */
  private static final int LONGEST_COMMENT = 65_536;

  private final ComparedResults results;
  private final Answer answer;
  private final Guidance guidance;
  private final Effects effects;
  private final Appendix appendix;
  private final Holds holds;
  private final Limits limits;
  private final Statements statements;
  private final ServerWork work;
  private final Block raw;
  private final Block againstProbe;
  private final Block estimate;

  public Report(List<SavedResult> results) {
    this(results, List.of(), null);
  }

  /** With probes that belong to no run, and a number of users to estimate the IOPS for. */
  public Report(List<SavedResult> saved, List<SavedProbe> probes, @Nullable Integer targetUsers) {
    results = ComparedResults.of(saved);

    answer = new Answer(results);
    guidance = new Guidance(results);
    effects = new Effects(results);
    appendix = new Appendix(results);
    holds = new Holds(results);
    limits = new Limits(results);
    statements = new Statements(results);
    work = new ServerWork(results);
    raw = RawStorage.of(results.backends(), probes).blocks();
    againstProbe = new Sizing(results).againstProbe();
    estimate = new Sizing(results).estimate(targetUsers);
  }

  /** The answer comes last, where the eye lands on a terminal. */
  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(
        appendix.briefSteps(),
        holds.summary(),
        new Nodes(results).all(),
        raw,
        againstProbe,
        estimate,
        differences(),
        appendix.disclaimers(),
        section("What could not be read", work.gaps()),
        answer.reasons(),
        statements.slowest(),
        limits.standings(),
        effects.summary(),
        section("Notes", answer.notes()),
        guidance.everyCaution(),
        guidance.lesserCautions(),
        answer.headline(),
        answer.cutoffLines(),
        guidance.trusting(),
        guidance.next());
  }

  /** A comment on a pull request: the answer, with the main tables folded if they fit. */
  @Override
  public String markdown() {
    Block first = firstScreen();
    Block more = Block.aside(HTML_FILE + " has the charts and every step.");
    Stream<Block> evidence =
        Stream.of(
            effects.summary(),
            limits.standings(),
            guidance.everyCaution(),
            guidance.lesserCautions(),
            notes(),
            holds.summary(),
            limits.others(),
            answer.reasons(),
            statements.tables(),
            new Nodes(results).all(),
            differences(),
            new BelowTheKnee(results).summary(),
            work.io(),
            section("What could not be read", work.gaps()),
            againstProbe,
            estimate,
            raw,
            new Economics(results).all(),
            appendix.workload());
    String whole =
        TextFormat.MARKDOWN.render(first, Block.group(evidence.map(Block::folded)), more);
    return whole.length() <= LONGEST_COMMENT
        ? whole
        : TextFormat.MARKDOWN.render(first, appendix.disclaimers(), more);
  }

  @Override
  public String html() {
    Block timelines = new Timelines(results).all();
    Block evidence =
        results.steps().findAny().isEmpty()
            ? Block.group(timelines, section("Storage", inside(raw)))
            : Block.group(response(), holds.all(), time(timelines), storage());
    return Html.render(
        title(),
        firstScreen(),
        Block.group(effects.summary(), evidence, new Economics(results).all(), details()));
  }

  private Block firstScreen() {
    return Block.group(
        new Block.Heading(1, title()),
        answer.headline(),
        Block.panels(answer.cutoffTable(), answer.chart()),
        Block.panels(guidance.trusting(), Block.group(guidance.next(), statements.slowest())),
        Block.group(results.saved().stream().map(this::description)));
  }

  /** What is said of one run must not seem to be said of all. */
  private Block description(SavedResult saved) {
    String text = saved.result().about().description();
    return text == null
        ? Block.group()
        : Block.paragraph((results.saved().size() > 1 ? saved.label() + ": " : "") + text);
  }

  private Block response() {
    Curves curves = new Curves(results);
    return section(
        "Response time",
        curves.response(),
        inside(limits.standings()),
        folded(limits.others()),
        folded(new BelowTheKnee(results).all()),
        folded(new Throughput(results).all()),
        folded(curves.percentiles()),
        folded(curves.types()));
  }

  private Block time(Block timelines) {
    return section(
        "Where the time goes",
        work.time(),
        inside(statements.tables()),
        inside(new Nodes(results).all()),
        folded(answer.reasons()),
        folded(timelines));
  }

  private Block storage() {
    return section(
        "Storage",
        inside(work.io()),
        inside(estimate),
        folded(work.reads()),
        folded(againstProbe),
        folded(raw));
  }

  private Block details() {
    Stream<String> origins =
        results.distinct(
            run -> "Started " + run.started() + " with Headroom " + run.headroom() + ".");
    return section(
        "Details",
        Block.group(
            Stream.of(
                    guidance.everyCaution(),
                    guidance.lesserCautions(),
                    notes(),
                    differences(),
                    section("What could not be read", work.gaps()),
                    AgentTables.of(results),
                    appendix.steps(),
                    appendix.configuration(),
                    appendix.workload())
                .map(Block::folded)),
        Block.group(origins.map(Block::aside)));
  }

  private Block notes() {
    return section("Notes on the figures", answer.meaningOfIntervals(), answer.notes());
  }

  private Block differences() {
    return new ConditionTables(Conditions.of(results)).differences();
  }

  private String title() {
    return results.distinct(Result::name).collect(Figures.listing());
  }
}
