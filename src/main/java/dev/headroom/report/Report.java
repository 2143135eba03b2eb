package dev.headroom.report;

import dev.headroom.report.Block.Bullets;
import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Weight;
import dev.headroom.result.Finding;
import dev.headroom.result.Saved;
import dev.headroom.result.SavedProbe;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One or more results as a document: which sections there are, and in what order. */
public final class Report implements Document {
  public static final String HTML_FILE = "report.html";
  public static final String MARKDOWN_FILE = "summary.md";

  private final Lineup lineup;
  private final Answer answer;
  private final Appendix appendix;

  private final RawStorage rawStorage;
  private final @Nullable Integer targetUsers;

  public Report(List<Saved> results) {
    this(results, List.of(), null);
  }

  /** With probes that belong to no run, and a number of users to estimate the IOPS for. */
  public Report(List<Saved> results, List<SavedProbe> probes, @Nullable Integer targetUsers) {
    this.targetUsers = targetUsers;
    lineup = Lineup.of(results);
    rawStorage = RawStorage.of(lineup.all(), probes);
    answer = new Answer(lineup);
    appendix = new Appendix(lineup);
  }

  /** The answer comes last, where the eye lands on a terminal. */
  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(
        join(
            appendix.briefSteps(),
            new Holds(lineup).summary(),
            storage(),
            new Fairness(lineup).section(),
            appendix.disclaimers(),
            titled("What could not be read", new ServerWork(lineup).gaps()),
            List.of(new Heading(2, "What set the limit"), answer.reasons()),
            List.of(new Heading(2, answer.cutoffsTitle()), answer.cutoffLines()),
            answer.notes(),
            titled("Cautions", new Bullets(join(Cautions.grave(lineup), lesserCautions()))),
            List.of(answer.headline())));
  }

  @Override
  public String markdown() {
    return TextFormat.MARKDOWN.render(
        join(
            opening(),
            new Holds(lineup).summary(),
            explanation(),
            titled("Below the knee", new Bullets(new BelowTheKnee(lineup).gains())),
            new ServerWork(lineup).io(),
            closing()));
  }

  @Override
  public String html() {
    Curves curves = new Curves(lineup);
    ServerWork work = new ServerWork(lineup);
    boolean measured = lineup.all().stream().anyMatch(each -> !each.steps().isEmpty());
    return Html.render(
        lineup.title(),
        join(
            opening(),
            measured
                ? join(
                    curves.response(),
                    new Holds(lineup).section(),
                    explanation(),
                    new BelowTheKnee(lineup).section(),
                    new Throughput(lineup).section(),
                    curves.percentiles(),
                    curves.types(),
                    new Timelines(lineup).section(),
                    work.time(),
                    work.io())
                : new Timelines(lineup).section(),
            closing()));
  }

  private List<Block> opening() {
    return join(
        List.of(new Heading(1, lineup.title()), answer.headline()),
        descriptions(),
        List.of(new Heading(2, answer.cutoffsTitle())),
        answer.cutoffTable(),
        answer.notes(),
        titled("Cautions", new Bullets(Cautions.grave(lineup), Weight.WARNING)));
  }

  /** What is said of one run must not seem to be said of all. */
  private List<Block> descriptions() {
    return lineup.results().stream()
        .filter(saved -> saved.result().about().description() != null)
        .<Block>map(
            saved ->
                new Paragraph(
                    (lineup.results().size() > 1 ? saved.label() + ": " : "")
                        + saved.result().about().description()))
        .toList();
  }

  private List<Block> explanation() {
    return join(
        List.of(new Heading(2, "What set the limit"), answer.reasons()),
        new Fairness(lineup).section());
  }

  private List<Block> storage() {
    Sizing sizing = new Sizing(lineup);
    return join(rawStorage.blocks(), sizing.againstProbe(), sizing.estimate(targetUsers));
  }

  private List<Block> closing() {
    List<String> warnings = lesserCautions();
    return join(
        storage(),
        new Economics(lineup).section(),
        AgentTables.section(lineup),
        List.of(
            new Heading(2, "The audit's warnings"),
            warnings.isEmpty() ? new Paragraph("There are none.") : new Bullets(warnings)),
        appendix.steps(),
        appendix.configuration(),
        appendix.workload(),
        lineup
            .distinct(
                result ->
                    "Started " + result.started() + " with Headroom " + result.headroom() + ".")
            .stream()
            .<Block>map(line -> new Paragraph(line, Weight.ASIDE))
            .toList());
  }

  private List<String> lesserCautions() {
    return join(
        new WorkloadDifferences(lineup.results()).remarks().toList(),
        Cautions.findings(lineup, Finding.Severity.CAUTION));
  }

  private static List<Block> titled(String title, Bullets bullets) {
    return bullets.items().isEmpty() ? List.of() : List.of(new Heading(2, title), bullets);
  }

  @SafeVarargs
  private static <T> List<T> join(List<T>... parts) {
    List<T> all = new ArrayList<>();
    for (List<T> part : parts) {
      all.addAll(part);
    }
    return all;
  }
}
