package dev.headroom.result;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Load;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.stats.Estimate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one backend. Only a found cutoff has {@code users} or a {@code rate}: the edges
 * are outcomes.
 *
 * @param low with {@code high}, the 95% confidence interval of a held cutoff; else the bracket
 * @param binding the limit that broke first; null if none is known to have
 * @param reason why it is inconclusive
 * @param notes the messages of the findings
 * @param findings what weakens or qualifies it; null over repeats, and in results of release 1.0
 * @param bracket null likewise
 * @param hold null over repeats, and if the load was not held
 * @param limits null over repeats, and if there is only one
 */
@JsonPropertyOrder({"outcome", "users", "low", "high", "rate", "by"})
public record Cutoff(
    Outcome outcome,
    LoadUnit by,
    @Nullable Integer users,
    @Nullable Double rate,
    @JsonSerialize(converter = Rounding.Whole.class) @Nullable Double low,
    @JsonSerialize(converter = Rounding.Whole.class) @Nullable Double high,
    @Nullable Limit binding,
    @Nullable String reason,
    List<String> notes,
    @Nullable List<CutoffFinding> findings,
    @Nullable Bracket bracket,
    @Nullable Hold hold,
    @Nullable List<OfLimit> limits) {

  /** With ends further apart than this ratio, nothing places the cutoff between them. */
  public static final double WIDEST_SHARP = 1.4;

  public enum Outcome {
    FOUND,
    ABOVE_RANGE,
    BELOW_RANGE,
    INCONCLUSIVE
  }

  /** The highest load that a step passed with, and the lowest above that which one failed with. */
  public record Bracket(
      @JsonSerialize(converter = Rounding.Whole.class) @Nullable Double low,
      @JsonSerialize(converter = Rounding.Whole.class) @Nullable Double high) {}

  /** What the cutoff would be with only this limit. */
  public record OfLimit(Limit limit, Cutoff cutoff) {}

  public static Cutoff found(LoadUnit by, double load, double low, double high) {
    return of(Outcome.FOUND, by, by.of(load), low, high, null);
  }

  public static Cutoff atLeast(LoadUnit by, double load) {
    return of(Outcome.ABOVE_RANGE, by, null, load, null, null);
  }

  public static Cutoff below(LoadUnit by, double load) {
    return of(Outcome.BELOW_RANGE, by, null, null, load, null);
  }

  public static Cutoff inconclusive(
      LoadUnit by, @Nullable Double low, @Nullable Double high, String reason) {
    return of(Outcome.INCONCLUSIVE, by, null, low, high, reason);
  }

  private static Cutoff of(
      Outcome outcome,
      LoadUnit by,
      @Nullable Load load,
      @Nullable Double low,
      @Nullable Double high,
      @Nullable String reason) {
    return new Cutoff(
        outcome,
        by,
        load == null ? null : load.users(),
        load == null ? null : load.rate(),
        low,
        high,
        null,
        reason,
        List.of(),
        null,
        null,
        null,
        null);
  }

  /** The users or the rate. */
  public @Nullable Double load() {
    return users == null ? rate : Double.valueOf(users);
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

  public boolean has(Class<? extends CutoffFinding> kind) {
    return allFindings().stream().anyMatch(kind::isInstance);
  }

  public Optional<CutoffFinding.Faded> fade() {
    return allFindings().stream()
        .filter(CutoffFinding.Faded.class::isInstance)
        .map(CutoffFinding.Faded.class::cast)
        .findFirst();
  }

  public boolean endedByErrors() {
    return !answered()
        && (has(CutoffFinding.ServerFailing.class) || has(CutoffFinding.FailingTransaction.class));
  }

  /** Whether errors, a replica's lag or a collapse set it, and not the response time. */
  public boolean belowACeiling() {
    return has(CutoffFinding.LimitedByErrors.class)
        || has(CutoffFinding.LimitedByLag.class)
        || has(CutoffFinding.Collapsed.class);
  }

  public boolean answered() {
    return outcome != Outcome.INCONCLUSIVE;
  }

  /** Whether its load may stand for it, where otherwise only its bounds may. */
  public boolean sharp() {
    return load() != null && low != null && high != null && high <= WIDEST_SHARP * low;
  }

  public Estimate estimate() {
    return sharp()
        ? new Estimate(least(), requireNonNull(low), requireNonNull(high))
        : Estimate.between(low, high);
  }

  /** The lowest load that it may be taken for. */
  public double least() {
    return requireNonNullElse(sharp() ? load() : low, 0.0);
  }

  /** The same, if there is an answer and it is above zero. */
  public Optional<Double> served() {
    return Optional.of(least()).filter(least -> answered() && least > 0);
  }

  /** The highest; infinite if no step was over the limit. */
  public double most() {
    return requireNonNullElse(sharp() ? load() : high, Double.POSITIVE_INFINITY);
  }

  public Cutoff restingOn(Bracket steps, @Nullable Hold held, List<CutoffFinding> found) {
    List<String> messages = found.stream().map(Finding::message).toList();
    return new Cutoff(
        outcome, by, users, rate, low, high, binding, reason, messages, found, steps, held, limits);
  }

  public Cutoff withMore(List<? extends CutoffFinding> more) {
    return restingOn(
        steps(),
        hold,
        Stream.<CutoffFinding>concat(allFindings().stream(), more.stream()).toList());
  }

  public Cutoff boundBy(@Nullable Limit limit) {
    return new Cutoff(
        outcome, by, users, rate, low, high, limit, reason, notes, findings, bracket, hold, limits);
  }

  public Cutoff withLimits(List<OfLimit> each) {
    return new Cutoff(
        outcome, by, users, rate, low, high, binding, reason, notes, findings, bracket, hold, each);
  }

  /** Its outcome and figures alone. */
  public Cutoff bare() {
    return new Cutoff(
        outcome, by, users, rate, low, high, null, reason, List.of(), null, null, null, null);
  }

  Cutoff withNotes(List<String> newNotes) {
    return new Cutoff(
        outcome, by, users, rate, low, high, binding, reason, newNotes, findings, bracket, hold,
        limits);
  }
}
