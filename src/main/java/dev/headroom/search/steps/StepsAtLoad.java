package dev.headroom.search.steps;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.List;
import java.util.stream.Stream;

/** Every window that was measured at one load, and what they say together. */
public record StepsAtLoad(double load, List<Step> windows, Question question) {
  /** The windows that it takes to be sure of one load. The third decides where two disagree. */
  public static final int MAX_WINDOWS = 3;

  /** Under or over takes both a majority of the clear verdicts and a majority of the figures. */
  Verdict verdict() {
    if (count(Verdict.INVALID) == windows.size()) {
      return Verdict.INVALID;
    }
    long clear = count(Verdict.OVER) - count(Verdict.UNDER);
    long leaning = leaning(Verdict.OVER) - leaning(Verdict.UNDER);
    if (clear * leaning <= 0) {
      return Verdict.INCONCLUSIVE;
    }
    return clear > 0 ? Verdict.OVER : Verdict.UNDER;
  }

  public boolean is(Verdict verdict) {
    return verdict() == verdict;
  }

  /** Whether a second window has come out on the same side of the limit. */
  boolean confirmed() {
    return leaning(verdict()) >= 2;
  }

  boolean contradicted() {
    return count(Verdict.UNDER) > 0 && count(Verdict.OVER) > 0;
  }

  /** Whether one more window would settle something: a tie, or a generator's bad moment. */
  public boolean worthAnotherWindow() {
    return (is(Verdict.INVALID) && windows.size() == 1) || (contradicted() && windows.size() == 2);
  }

  /** The windows that have a figure to draw the curve through. */
  Stream<Step> usable() {
    return windows.stream().filter(step -> step.isValid() && question.share(step) > 0);
  }

  Load offered() {
    return latest().offered();
  }

  public Step latest() {
    return windows.get(windows.size() - 1);
  }

  private long count(Verdict verdict) {
    return windows.stream().filter(step -> step.verdict() == verdict).count();
  }

  private long leaning(Verdict side) {
    return count(side)
        + usable()
            .filter(
                step ->
                    step.verdict() == Verdict.INCONCLUSIVE
                        && question.isOver(step) == (side == Verdict.OVER))
            .count();
  }
}
