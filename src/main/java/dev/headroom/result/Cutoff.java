package dev.headroom.result;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one backend. Only a found cutoff has {@code users}: the edges are outcomes.
 *
 * @param low the most users that were measured under the limit; over repeats, the interval's end
 * @param high the fewest above that which were measured over it; likewise
 * @param reason why it is inconclusive
 * @param notes what weakens or qualifies it
 */
public record Cutoff(
    Outcome outcome,
    @Nullable Integer users,
    @Nullable Integer low,
    @Nullable Integer high,
    @Nullable String reason,
    List<String> notes) {
  /** With ends further apart than this ratio, nothing places the cutoff between them. */
  public static final double WIDEST_SHARP = 1.4;

  public enum Outcome {
    FOUND,
    ABOVE_RANGE,
    BELOW_RANGE,
    INCONCLUSIVE
  }

  public static Cutoff found(int users, int low, int high) {
    return new Cutoff(Outcome.FOUND, users, low, high, null, List.of());
  }

  public static Cutoff atLeast(int users) {
    return new Cutoff(Outcome.ABOVE_RANGE, null, users, null, null, List.of());
  }

  public static Cutoff below(int users) {
    return new Cutoff(Outcome.BELOW_RANGE, null, null, users, null, List.of());
  }

  public static Cutoff inconclusive(@Nullable Integer low, @Nullable Integer high, String reason) {
    return new Cutoff(Outcome.INCONCLUSIVE, null, low, high, reason, List.of());
  }

  /** Whether {@code users} may stand for it, where otherwise only its bounds may. */
  public boolean sharp() {
    return users != null && low != null && high != null && high <= WIDEST_SHARP * low;
  }

  /** The fewest users that it may be taken for. */
  public double least() {
    return requireNonNullElse(sharp() ? users : low, 0);
  }

  /** The most; infinite if no step was over the limit. */
  public double most() {
    Integer most = sharp() ? users : high;
    return most == null ? Double.POSITIVE_INFINITY : most;
  }

  public Cutoff withNotes(List<String> newNotes) {
    return new Cutoff(outcome, users, low, high, reason, newNotes);
  }
}
