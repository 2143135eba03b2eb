package dev.headroom.api;

import dev.headroom.result.step.Times;
import dev.headroom.result.step.TransactionFigures;
import dev.headroom.text.Figures;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What was measured at one load. */
public final class Step {
  private final dev.headroom.result.step.Step step;

  Step(dev.headroom.result.step.Step step) {
    this.step = step;
  }

  /** The users, or the transactions per second that were offered. */
  public double load() {
    return step.load();
  }

  /** The transactions per second that succeeded. */
  public double tps() {
    return step.tps();
  }

  /** The transactions that ended in an error or had no answer. */
  public long failed() {
    return step.counts().failures().hits();
  }

  /** Whether it was shown to meet every limit. */
  public boolean meetsLimits() {
    return step.verdict() == dev.headroom.result.step.Verdict.UNDER;
  }

  /** The response time over all transactions, in milliseconds. Empty if none was timed. */
  public OptionalDouble responseMs(Metric metric) {
    return of(step.responseMs(), metric);
  }

  /** The response time of one type of transaction, in milliseconds. Empty if none was timed. */
  public OptionalDouble responseMs(Metric metric, String transaction) {
    TransactionFigures figures = step.transactions().get(transaction);
    return of(figures == null ? null : figures.responseMs(), metric);
  }

  private static OptionalDouble of(@Nullable Times times, Metric metric) {
    var inner = dev.headroom.config.model.Metric.valueOf(metric.name());
    return times == null ? OptionalDouble.empty() : OptionalDouble.of(times.ms(inner));
  }

  @Override
  public String toString() {
    return "%s: %s TPS, %s"
        .formatted(step.offered(), Figures.number(step.tps()), step.verdictWithReason());
  }
}
