package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.report.Block.Weight;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Bottleneck;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Figures;
import dev.headroom.result.Finding;
import dev.headroom.result.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What the reader came for: one sentence, the cutoffs, and why each is where it is. */
record Answer(Lineup lineup) {

  Block headline() {
    String caveat =
        Cautions.grave(lineup).isEmpty() ? "." : ". Read the cautions before relying on this.";
    return new Block.Paragraph(sentence() + caveat, Weight.ANSWER);
  }

  /** The best against the first; or against the weakest, if it is not shown to beat the first. */
  private String sentence() {
    List<Contender> answered =
        lineup.all().stream()
            .filter(each -> each.cutoff().outcome() != Cutoff.Outcome.INCONCLUSIVE)
            .toList();
    if (answered.isEmpty()) {
      return "No cutoff was found";
    }
    Comparator<Contender> byUsers = Comparator.comparingDouble(each -> each.cutoff().least());
    Contender best = Collections.max(answered, byUsers);
    if (answered.size() == 1) {
      return best.name()
          + " serves "
          + Contrast.brief(best.cutoff())
          + " users before "
          + passing(best.result())
          + faded(best.cutoff());
    }
    List<Contender> rest = answered.stream().filter(each -> each.style() != best.style()).toList();
    Contender first = answered.get(0);
    Contender rival =
        new Contrast(first.cutoff(), best.cutoff()).differs()
            ? first
            : Collections.min(rest, byUsers);
    Contrast contrast = new Contrast(rival.cutoff(), best.cutoff());
    return contrast.differs()
        ? best.name()
            + " serves "
            + contrast.change()
            + " users than "
            + rival.name()
            + ": "
            + contrast.figures()
        : "No difference was shown between "
            + best.name()
            + " and "
            + rival.name()
            + ": "
            + contrast.figures()
            + " users";
  }

  private static String faded(Cutoff cutoff) {
    return cutoff.allFindings().stream()
        .filter(CutoffFinding.Faded.class::isInstance)
        .map(CutoffFinding.Faded.class::cast)
        .findFirst()
        .map(
            fade ->
                ", after about "
                    + Figures.count(fade.initialUsers())
                    + " for the first "
                    + Figures.time(fade.initialSeconds()))
        .orElse("");
  }

  private static String passing(Result result) {
    return "the "
        + result.criterion().label()
        + " response passes "
        + Figures.millis(result.criterion().limitMs());
  }

  String cutoffsTitle() {
    return "Cutoffs: users served before " + String.join(", or ", lineup.distinct(Answer::passing));
  }

  /** For a terminal, where a table would be too wide. */
  Block cutoffLines() {
    return new Block.Bullets(
        lineup.all().stream().map(each -> each.name() + ": " + inFull(each.backend())).toList());
  }

  List<Block> cutoffTable() {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        lineup.table(
            List.of(">Users", ">Interval", "Against the first", "Limited by"),
            each ->
                List.of(
                    Contrast.brief(each.cutoff()),
                    !each.cutoff().sharp()
                        ? Cells.UNKNOWN
                        : Cells.count(each.cutoff().low())
                            + " to "
                            + Cells.count(each.cutoff().high()),
                    againstFirst(each),
                    each.backend().bottleneck().users() == null
                        ? Cells.UNKNOWN
                        : each.backend().bottleneck().cause().title())));
    List<String> remarks =
        lineup.all().stream()
            .filter(
                each ->
                    each.cutoff().outcome() == Cutoff.Outcome.INCONCLUSIVE
                        || each.backend().runs().size() > 1)
            .map(each -> each.name() + ": " + inFull(each.backend()) + ".")
            .toList();
    if (!remarks.isEmpty()) {
      blocks.add(new Block.Bullets(remarks));
    }
    blocks.add(new Block.Paragraph(meaningOfIntervals(), Weight.ASIDE));
    return blocks;
  }

  private String meaningOfIntervals() {
    List<Boolean> confidence =
        lineup.all().stream()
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

  List<Block> notes() {
    List<String> notes = Cautions.findings(lineup, Finding.Severity.NOTE);
    return notes.isEmpty() ? List.of() : List.of(new Block.Bullets(notes, Weight.ASIDE));
  }

  private String againstFirst(Contender contender) {
    Contrast contrast = new Contrast(lineup.baseline().cutoff(), contender.cutoff());
    if (contender.style() == 0 || contrast.finding() == Contrast.Finding.UNKNOWN) {
      return Cells.UNKNOWN;
    }
    return contrast.differs() ? contrast.change() : contrast.finding().words;
  }

  Block reasons() {
    return new Block.Bullets(
        lineup.all().stream()
            .map(each -> each.name() + ": " + reason(each.backend().bottleneck()))
            .toList());
  }

  private static String reason(Bottleneck bottleneck) {
    String evidence = String.join("; ", bottleneck.evidence());
    return bottleneck.users() == null
        ? bottleneck.cause().title() + ", as " + evidence + "."
        : bottleneck.cause().title()
            + ". At "
            + Cells.count(bottleneck.users())
            + " users, "
            + evidence
            + ".";
  }

  static String inFull(BackendResult backend) {
    Cutoff cutoff = backend.cutoff();
    return switch (cutoff.outcome()) {
      case FOUND ->
          Cells.count(cutoff.users())
              + " users (between "
              + Cells.count(cutoff.low())
              + " and "
              + Cells.count(cutoff.high())
              + ")"
              + (backend.runs().size() == 1
                  ? ""
                  : ", from repeats of "
                      + backend.runs().stream()
                          .map(run -> Cells.count(run.cutoff().users()))
                          .collect(joining(" and ")));
      case ABOVE_RANGE ->
          Contrast.brief(cutoff)
              + (backend.held()
                  ? " users; the hold stayed under the limit"
                  : " users; no larger step was over the limit");
      case BELOW_RANGE ->
          "below "
              + Cells.count(cutoff.high())
              + (backend.held()
                  ? " users; the hold stayed over the limit"
                  : " users; no step was under the limit");
      case INCONCLUSIVE ->
          "inconclusive: "
              + cutoff.reason()
              + (cutoff.low() == null
                  ? ""
                  : "; under the limit at " + Cells.count(cutoff.low()) + " users")
              + (cutoff.high() == null
                  ? ""
                  : "; over the limit at " + Cells.count(cutoff.high()) + " users");
    };
  }
}
