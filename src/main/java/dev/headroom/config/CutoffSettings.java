package dev.headroom.config;

import static dev.headroom.config.setting.ValueType.DURATION;
import static dev.headroom.config.setting.ValueType.PERCENT;
import static dev.headroom.config.setting.ValueType.TEXT;
import static dev.headroom.config.setting.ValueType.choice;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Metric;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.Setting.Role;
import dev.headroom.config.setting.SettingGroup;
import java.time.Duration;
import java.util.List;

/** The {@code cutoff} section. */
final class CutoffSettings {
  static final SettingGroup GROUP = new SettingGroup(Role.WORKLOAD);

  private static final Setting<Metric> METRIC =
      GROUP.withDefault("metric", choice(Metric.class), "mean", "Of the response times.");
  private static final Setting<Duration> LIMIT =
      GROUP.withDefault(
          "limit",
          DURATION.require(limit -> !limit.isZero(), "must be above zero"),
          "1s",
          "For that metric.");
  private static final Setting<String> TRANSACTION =
      GROUP.withDefault("transaction", TEXT, "all", "Or the one type that is judged.");
  private static final Setting<Double> MAX_ERRORS =
      GROUP.withDefault("max-errors", PERCENT, "1%", "If more fail, a step is over the limit.");

  private CutoffSettings() {}

  static CutoffRule read(Section section, WorkloadPlan workload) {
    Metric metric = section.get(METRIC);
    Duration limit = section.get(LIMIT);
    String transaction =
        section
            .get(
                TRANSACTION.as(
                    choice(List.copyOf(workload.mix().keySet()), word -> word).or("all")))
            .orElse(null);
    if (transaction != null && workload.mix().getOrDefault(transaction, 0.0) == 0) {
      section.refuse(
          TRANSACTION,
          "is %s, which never runs; give it a weight%s"
              .formatted(transaction, workload instanceof TpccPlan ? " in tpcc.mix" : ""));
    }
    return new CutoffRule(metric, limit, transaction, section.get(MAX_ERRORS));
  }
}
