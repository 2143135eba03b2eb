package dev.headroom.result;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one backend. Only a found cutoff has {@code users}: the edges are outcomes.
 *
 * @param low with {@code high}, the 95% confidence interval of a held cutoff; else the bracket
 * @param reason why it is inconclusive
 * @param notes the messages of the findings
 * @param findings what weakens or qualifies it; null over repeats, and in results of release 1.0
 * @param bracket null likewise
 * @param hold null over repeats, and if the load was not held
 */
public record Cutoff(
    Outcome outcome,
    @Nullable Integer users,
    @Nullable Integer low,
    @Nullable Integer high,
    @Nullable String reason,
    List<String> notes,
    @Nullable List<CutoffFinding> findings,
    @Nullable Bracket bracket,
    @Nullable Hold hold) {
  /** With ends further apart than this ratio, nothing places the cutoff between them. */
  public static final double WIDEST_SHARP = 1.4;

  public enum Outcome {
    FOUND,
    ABOVE_RANGE,
    BELOW_RANGE,
    INCONCLUSIVE
  }

  /** The most users that a step passed with, and the fewest above that which one failed with. */
  public record Bracket(@Nullable Integer low, @Nullable Integer high) {}

  public static Cutoff found(int users, int low, int high) {
    return of(Outcome.FOUND, users, low, high, null);
  }

  public static Cutoff atLeast(int users) {
    return of(Outcome.ABOVE_RANGE, null, users, null, null);
  }

  public static Cutoff below(int users) {
    return of(Outcome.BELOW_RANGE, null, null, users, null);
  }

  public static Cutoff inconclusive(@Nullable Integer low, @Nullable Integer high, String reason) {
    return of(Outcome.INCONCLUSIVE, null, low, high, reason);
  }

  private static Cutoff of(
      Outcome outcome,
      @Nullable Integer users,
      @Nullable Integer low,
      @Nullable Integer high,
      @Nullable String reason) {
    return new Cutoff(outcome, users, low, high, reason, List.of(), null, null, null);
  }

  /** The bracket of one run, which release 1.0 saved as {@code low} and {@code high}. */
  public Bracket steps() {
    return requireNonNullElse(bracket, new Bracket(low, high));
  }

  /** The findings of one run, which release 1.0 saved as notes. */
  public List<CutoffFinding> allFindings() {
    return findings != null
        ? findings
        : notes.stream().<CutoffFinding>map(CutoffFinding.Text::new).toList();
  }

  public Optional<CutoffFinding.Faded> fade() {
    return allFindings().stream()
        .filter(CutoffFinding.Faded.class::isInstance)
        .map(CutoffFinding.Faded.class::cast)
        .findFirst();
  }

  public boolean endedByErrors() {
    return !answered()
        && allFindings().stream()
            .anyMatch(
                finding ->
                    finding instanceof CutoffFinding.ServerFailing
                        || finding instanceof CutoffFinding.FailingTransaction);
  }

  public boolean answered() {
    return outcome != Outcome.INCONCLUSIVE;
  }

  /** Whether {@code users} may stand for it, where otherwise only its bounds may. */
  public boolean sharp() {
    return users != null && low != null && high != null && high <= WIDEST_SHARP * low;
  }

  /** The fewest users that it may be taken for. */
  public double least() {
    return requireNonNullElse(sharp() ? users : low, 0);
  }

  /** The same, if there is an answer and it is above zero. */
  public Optional<Double> served() {
    return Optional.of(least()).filter(least -> answered() && least > 0);
  }

  /** The most; infinite if no step was over the limit. */
  public double most() {
    Integer most = sharp() ? users : high;
    return most == null ? Double.POSITIVE_INFINITY : most;
  }

  public Cutoff restingOn(Bracket steps, @Nullable Hold held, List<CutoffFinding> found) {
    List<String> messages = found.stream().map(Finding::message).toList();
    return new Cutoff(outcome, users, low, high, reason, messages, found, steps, held);
  }

  Cutoff withNotes(List<String> newNotes) {
    return new Cutoff(outcome, users, low, high, reason, newNotes, findings, bracket, hold);
  }
}
