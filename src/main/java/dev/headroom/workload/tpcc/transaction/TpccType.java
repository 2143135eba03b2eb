package dev.headroom.workload.tpcc.transaction;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.text.Figures;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.List;

/** The five transactions with their keying and mean think times (5.2.5), in mix order. */
public enum TpccType {
  NEW_ORDER(18, 12),
  PAYMENT(3, 12),
  ORDER_STATUS(2, 10),
  DELIVERY(2, 5),
  STOCK_LEVEL(2, 5);

  public static final List<TpccType> ALL = List.of(values());

  private final int keyingSeconds;
  private final int thinkSeconds;

  TpccType(int keyingSeconds, int thinkSeconds) {
    this.keyingSeconds = keyingSeconds;
    this.thinkSeconds = thinkSeconds;
  }

  public Mix.Type in(TpccPlan plan) {
    String name = Figures.word(this);
    return new Mix.Type(
        name,
        requireNonNull(plan.mix().get(name)),
        paced(keyingSeconds, plan),
        paced(thinkSeconds, plan),
        this == NEW_ORDER ? Inputs.MISTYPED_PERCENT / 100.0 : 0,
        switch (this) {
          case NEW_ORDER -> Inputs.REMOTE_LINE_PERCENT / 100.0;
          case PAYMENT -> Inputs.REMOTE_PAYMENT_PERCENT / 100.0;
          default -> 0;
        });
  }

  private static Duration paced(int seconds, TpccPlan plan) {
    return Duration.ofNanos(Math.round(seconds * plan.pacing() * 1e9));
  }
}
