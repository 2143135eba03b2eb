package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Bottleneck;
import dev.headroom.analysis.Caution;
import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.Contrast;
import dev.headroom.analysis.Ranking;
import dev.headroom.analysis.TimesToday;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.report.Block.Weight;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Result;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the reader came for: one sentence, the cutoffs, and why each is where it is. */
record Answer(ComparedResults results) {

  private static final String TODAY = " times today's peak";

  Block headline() {
    return new Block.Paragraph(
        (results
                    .distinct(result -> Boolean.TRUE.equals(result.about().rough()))
                    .anyMatch(rough -> rough)
                ? "Rough figure: "
                : "")
            + Ranking.of(results).map(this::sentence).orElse("No cutoff was found")
            + ".",
        Weight.ANSWER);
  }

  private String sentence(Ranking ranking) {
    ComparedBackend best = ranking.best();
    Optional<String> today = timesToday(best, TODAY);
    if (ranking.rival() == null) {
      return "%s serves %s%s %s%s before %s%s"
          .formatted(
              best.name(),
              today.map(times -> times + ": ").orElse(""),
              CutoffText.brief(best.cutoff()),
              results.by().symbol(),
              best.cutoff().sharp() && today.isEmpty()
                  ? " (" + CutoffText.interval(best.cutoff()) + ")"
                  : "",
              passing(best),
              faded(best.cutoff()));
    }
    return today.map(times -> best.name() + " serves " + times + ". ").orElse("")
        + (best.backend().variant().isPresent()
            ? new Effects(results).sentence(ranking)
                + (Caution.lessDurable(results, best)
                    ? ". With those settings, a crash can lose commits"
                    : "")
            : contrast(ranking, ranking.rival()));
  }

  private static Optional<String> timesToday(ComparedBackend compared, String ofWhat) {
    return TimesToday.of(compared.result(), compared.backend())
        .map(today -> CutoffText.timesToday(today, compared.cutoff().sharp(), ofWhat));
  }

  private String contrast(Ranking ranking, ComparedBackend rival) {
    ComparedBackend best = ranking.best();
    String unit = results.by().symbol();
    Contrast contrast = ranking.contrast();
    return contrast.differs()
        ? "%s serves %s %s%s than %s: %s"
            .formatted(
                best.name(),
                CutoffText.change(contrast),
                unit,
                CutoffText.range(contrast),
                rival.name(),
                CutoffText.both(contrast))
        : "No difference was shown between %s and %s: %s %s"
            .formatted(
                best.name(),
                rival.name(),
                CutoffText.both(contrast),
                unit + CutoffText.range(contrast) + CutoffText.toSettle(contrast));
  }

  private static String faded(Cutoff cutoff) {
    return cutoff
        .fade()
        .map(
            fade ->
                ", after about %s for the first %s"
                    .formatted(
                        Figures.load(fade.initial().value()), Figures.time(fade.initialSeconds())))
        .orElse("");
  }

  private static String passing(ComparedBackend compared) {
    if (compared.backend().runs().stream()
        .allMatch(run -> run.cutoff().has(CutoffFinding.LimitedByLag.class))) {
      return "a replica falls behind";
    }
    if (compared.backend().runs().stream()
        .allMatch(run -> run.cutoff().has(CutoffFinding.LimitedByErrors.class))) {
      return "too many transactions fail";
    }
    Limit binding = compared.cutoff().binding();
    return binding == null ? passing(compared.result()) : passing(binding);
  }

  private static String passing(Result result) {
    return result.limits().size() == 1
        ? passing(result.criterion())
        : "one of " + result.limits().size() + " limits breaks";
  }

  private static String passing(Limit limit) {
    return "the %s response passes %s".formatted(limit.label(), Figures.millis(limit.limitMs()));
  }

  private String cutoffsTitle() {
    return "Cutoffs: "
        + results.by().symbol()
        + " served before "
        + Stream.concat(
                results.distinct(Answer::passing),
                results
                    .distinct(result -> result.settings().get("cutoff.max-lag"))
                    .filter(Objects::nonNull)
                    .map(lag -> "a replica is " + lag + " behind"))
            .collect(joining(", or "));
  }

  /** For a terminal, where a table would be too wide. */
  Block cutoffLines() {
    return section(
        cutoffsTitle(),
        Block.bullets(
            results.backends().stream()
                .map(
                    each ->
                        inFull(each)
                            + limitOf(each).map(cause -> "; limited by " + cause).orElse(""))));
  }

  private static String inFull(ComparedBackend each) {
    return each.name()
        + ": "
        + CutoffText.inFull(each.backend())
        + timesToday(each, TODAY).map(times -> "; " + times).orElse("");
  }

  private static Optional<String> limitOf(ComparedBackend each) {
    return Optional.of(each.bottleneck().cause())
        .filter(cause -> cause != Bottleneck.Cause.CANNOT_TELL)
        .map(Bottleneck.Cause::title);
  }

  /** The one picture of the answer: the backends side by side, or one backend's curve. */
  Block chart() {
    if (results.backends().size() == 1) {
      return new Curves(results).binding();
    }
    List<Chart.Series> bars =
        Ranking.ranked(results).stream()
            .filter(each -> each.cutoff().served().isPresent())
            .map(
                each ->
                    new Chart.Series(
                        new Effects(results).label(each),
                        each.position(),
                        List.of(),
                        List.of(Plot.cutoff(each.position(), each.cutoff()))))
            .toList();
    return Chart.row(
        new Chart(
            "Cutoffs, with their intervals",
            Plot.load(results.by()),
            Chart.Axis.linear(""),
            results.backends().stream().map(new Effects(results)::label).toList(),
            bars,
            Plot.today(results)));
  }

  Block cutoffTable() {
    Columns<ComparedBackend> table =
        Columns.of(results.backends()).text("Backend", new Effects(results)::label);
    table
        .part(ComparedBackend::cutoff)
        .figure(results.by() == LoadUnit.USERS ? "Users" : "TPS", CutoffText::brief)
        .figure("Interval", cutoff -> cutoff.sharp() ? CutoffText.interval(cutoff) : null);
    table.figure("Times today's peak", each -> timesToday(each, "").orElse(null));
    table.ifPresent(results::againstBaseline).text("Against the first row", CutoffText::outcome);
    table
        .part(ComparedBackend::bottleneck)
        .text("Limited by", limit -> limit.load() == null ? null : limit.cause().title());
    Stream<String> remarks =
        results.backends().stream()
            .filter(each -> !each.cutoff().answered() || each.backend().runs().size() > 1)
            .map(each -> inFull(each) + ".");
    return section(cutoffsTitle(), table.table(), Block.bullets(remarks));
  }

  Block meaningOfIntervals() {
    List<Boolean> confidence =
        results.backends().stream()
            .map(each -> each.backend().held() || each.backend().runs().size() > 1)
            .toList();
    return aside(
        (confidence.contains(true)
                ? "An interval from a hold, or over repeats, is a 95% confidence interval for the sustained cutoff. "
                : "")
            + (confidence.contains(false)
                ? "Without a hold, an interval runs from the highest load that was measured under the limit to the lowest measured over it. "
                : "")
            + (results.backends().size() < 2
                ? ""
                : confidence.contains(true)
                    ? "Each difference has its own interval, which allows for the number of comparisons."
                    : "Two cutoffs differ only if their intervals are apart."));
  }

  Block notes() {
    return CautionText.bullets(Weight.ASIDE, Caution.notes(results));
  }

  Block reasons() {
    return section(
        "What set the limit", Block.group(results.backends().stream().map(Answer::reason)));
  }

  private static Block reason(ComparedBackend each) {
    Bottleneck limit = each.bottleneck();
    return Block.group(
        Block.paragraph(
            each.name()
                + ": "
                + limit.cause().title()
                + (limit.load() == null ? "." : ", at " + limit.load() + ".")),
        Block.bullets(limit.evidence().stream()));
  }
}
