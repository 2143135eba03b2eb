package dev.headroom.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code tpcc} section.
 *
 * @param mix the weight of each of {@link #TRANSACTIONS}
 * @param pacing multiplies keying and think times
 * @param sql null leaves the choice to each backend's engine
 */
public record TpccPlan(
    int warehouses,
    Map<String, Double> mix,
    double pacing,
    @Nullable SqlStyle sql,
    Placement placement)
    implements WorkloadPlan {
  public static final List<String> TRANSACTIONS =
      List.of("new-order", "payment", "order-status", "delivery", "stock-level");
  public static final int USERS_PER_WAREHOUSE = 10;

  public enum SqlStyle {
    PROCEDURES,
    STATEMENTS;

    static SqlStyle usualOn(Engine engine) {
      return engine.hasProcedures() ? PROCEDURES : STATEMENTS;
    }
  }

  public enum Placement {
    /** Users are dealt round all warehouses. */
    SPREAD,
    /** Ten users a warehouse, so the data in use grows with the load. */
    FILL
  }

  public SqlStyle sqlOn(Engine engine) {
    return requireNonNullElse(sql, SqlStyle.usualOn(engine));
  }

  @Override
  public int maxUsers() {
    return placement == Placement.FILL ? warehouses * USERS_PER_WAREHOUSE : Ramp.MAX_USERS;
  }
}
