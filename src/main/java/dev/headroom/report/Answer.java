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
import dev.headroom.report.Block.Weight;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.stream.Stream;

/** What the reader came for: one sentence, the cutoffs, and why each is where it is. */
record Answer(ComparedResults results) {

  Block headline() {
    return new Block.Paragraph(
        Ranking.of(results).map(Answer::sentence).orElse("No cutoff was found")
            + (Caution.grave(results).isEmpty()
                ? "."
                : ". Read the cautions before relying on this."),
        Weight.ANSWER);
  }

  private static String sentence(Ranking ranking) {
    ComparedBackend best = ranking.best();
    if (ranking.rival() == null) {
      return "%s serves %s users before %s%s"
          .formatted(
              best.name(),
              CutoffText.brief(best.cutoff()),
              passing(best.result()),
              faded(best.cutoff()));
    }
    Contrast contrast = ranking.contrast();
    return contrast.differs()
        ? "%s serves %s users than %s: %s"
            .formatted(
                best.name(),
                CutoffText.change(contrast),
                ranking.rival().name(),
                CutoffText.both(contrast))
        : "No difference was shown between %s and %s: %s users"
            .formatted(best.name(), ranking.rival().name(), CutoffText.both(contrast));
  }

  private static String faded(Cutoff cutoff) {
    return cutoff
        .fade()
        .map(
            fade ->
                ", after about %s for the first %s"
                    .formatted(
                        Figures.count(fade.initialUsers()), Figures.time(fade.initialSeconds())))
        .orElse("");
  }

  private static String passing(Result result) {
    return "the %s response passes %s"
        .formatted(result.criterion().label(), Figures.millis(result.criterion().limitMs()));
  }

  private String cutoffsTitle() {
    return "Cutoffs: users served before "
        + results.distinct(Answer::passing).collect(joining(", or "));
  }

  /** For a terminal, where a table would be too wide. */
  Block cutoffLines() {
    return section(cutoffsTitle(), Block.bullets(results.backends().stream().map(Answer::inFull)));
  }

  private static String inFull(ComparedBackend each) {
    return each.name() + ": " + CutoffText.inFull(each.backend());
  }

  Block cutoffTable() {
    Columns<ComparedBackend> table = Columns.byBackend(results);
    table
        .part(ComparedBackend::cutoff)
        .figure("Users", CutoffText::brief)
        .figure("Interval", cutoff -> cutoff.sharp() ? CutoffText.interval(cutoff) : null);
    table
        .ifPresent(results::againstBaseline)
        .text(
            "Against the first",
            both -> both.differs() ? CutoffText.change(both) : CutoffText.difference(both));
    table
        .part(ComparedBackend::bottleneck)
        .text("Limited by", limit -> limit.users() == null ? null : limit.cause().title());
    Stream<String> remarks =
        results.backends().stream()
            .filter(each -> !each.cutoff().answered() || each.backend().runs().size() > 1)
            .map(each -> inFull(each) + ".");
    return section(
        cutoffsTitle(), table.table(), Block.bullets(remarks), aside(meaningOfIntervals()));
  }

  private String meaningOfIntervals() {
    List<Boolean> confidence =
        results.backends().stream()
            .map(each -> each.backend().held() || each.backend().runs().size() > 1)
            .toList();
    return (confidence.contains(true)
            ? "An interval from a hold, or over repeats, is a 95% confidence interval for the sustained cutoff. "
            : "")
        + (confidence.contains(false)
            ? "Without a hold, an interval runs from the most users that were measured under the limit to the fewest measured over it. "
            : "")
        + "Two cutoffs differ only if their intervals are apart.";
  }

  Block notes() {
    return CautionText.bullets(Weight.ASIDE, Caution.notes(results));
  }

  Block reasons() {
    return section(
        "What set the limit", Block.bullets(results.backends().stream().map(Answer::reason)));
  }

  private static String reason(ComparedBackend each) {
    Bottleneck limit = each.bottleneck();
    String where =
        limit.users() == null ? ", as" : ". At " + Figures.count(limit.users()) + " users,";
    return "%s: %s%s %s."
        .formatted(each.name(), limit.cause().title(), where, String.join("; ", limit.evidence()));
  }
}
