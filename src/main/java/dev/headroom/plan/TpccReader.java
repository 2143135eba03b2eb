package dev.headroom.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code tpcc} section. */
final class TpccReader {
  private static final int MAX_WAREHOUSES = 999_999;
  private static final List<Double> DEFAULT_MIX = List.of(45.0, 43.0, 4.0, 4.0, 4.0);

  private TpccReader() {}

  static TpccPlan read(Section section) {
    return new TpccPlan(
        section.required("warehouses", Kind.whole(1, MAX_WAREHOUSES), 100),
        mix(section),
        section.get("pacing", Kind.number(0, 1000), 1.0),
        section.optional("sql", Kind.choice(TpccPlan.SqlStyle.class)).orElse(null),
        section.get("placement", Kind.choice(TpccPlan.Placement.class), TpccPlan.Placement.SPREAD));
  }

  private static Map<String, Double> mix(Section tpcc) {
    Section section = tpcc.section("mix");
    Map<String, Double> weights = new LinkedHashMap<>();
    for (String name : TpccPlan.TRANSACTIONS) {
      double fallback = tpcc.has("mix") ? 0 : DEFAULT_MIX.get(weights.size());
      weights.put(name, section.get(name, Kind.number(0, 1_000_000), fallback));
    }
    if (section.sound(TpccPlan.TRANSACTIONS.toArray(String[]::new))
        && weights.values().stream().allMatch(weight -> weight == 0)) {
      tpcc.refuse(
          "mix",
          "gives no transaction a weight; set one above 0, or remove mix for the standard one");
    }
    return Collections.unmodifiableMap(weights);
  }
}
