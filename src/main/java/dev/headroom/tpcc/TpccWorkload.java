package dev.headroom.tpcc;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Engine;
import dev.headroom.plan.Ramp;
import dev.headroom.plan.TpccPlan;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Script;
import dev.headroom.workload.Workload;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** The workload that a {@code tpcc} section describes. */
public record TpccWorkload(TpccPlan plan, long seed) implements Workload {
  private static final long BYTES_PER_WAREHOUSE = 100_000_000;
  private static final long ITEM_BYTES = 13_000_000;

  @Override
  public Mix mix() {
    return new Mix(TpccType.ALL.stream().map(type -> type.in(plan)).toList());
  }

  @Override
  public String disclaimer() {
    return "The workload is derived from TPC-C. It does not comply with the TPC-C specification, "
        + "and its results are not comparable with published TPC-C results.";
  }

  @Override
  public List<String> deviations() {
    List<String> deviations =
        new ArrayList<>(
            List.of(
                "Delivery runs in line, so its response time covers the whole transaction.",
                "Transactions run at each backend's stated isolation level; read committed is weaker than TPC-C asks.",
                "Types are drawn by weight, so the measured mix can fall below TPC-C's minimum shares.",
                "Foreign keys are not declared, and steps are shorter than TPC-C's two hours unless set otherwise."));
    if (plan.placement() == TpccPlan.Placement.SPREAD) {
      deviations.add("Any number of users may share a warehouse, where TPC-C has ten.");
    }
    if (plan.pacing() != 1) {
      deviations.add(
          "Keying and think times are multiplied by "
              + BigDecimal.valueOf(plan.pacing()).stripTrailingZeros().toPlainString()
              + ".");
    }
    return deviations;
  }

  @Override
  public List<String> warnings(Ramp ramp, List<Backend> backends) {
    List<String> warnings = new ArrayList<>();
    if (ramp.to() < plan.warehouses()) {
      warnings.add(
          "there are fewer users than warehouses, so most of the data stays idle and the rest may run from cache");
    }
    if (backends.stream()
        .anyMatch(
            backend -> backend.connections() > plan.warehouses() * TpccPlan.USERS_PER_WAREHOUSE)) {
      warnings.add(
          "with over ten connections a warehouse, row locks are likely to be the limit before storage is; add warehouses");
    }
    return warnings;
  }

  @Override
  public Optional<String> style(Engine engine) {
    return Optional.of(plan.sqlOn(engine).name().toLowerCase(Locale.ROOT));
  }

  @Override
  public Optional<String> ledgerType() {
    return Optional.of(TpccType.NEW_ORDER.in(plan).name());
  }

  @Override
  public OptionalLong estimatedBytes() {
    return OptionalLong.of(plan.warehouses() * BYTES_PER_WAREHOUSE + ITEM_BYTES);
  }

  @Override
  public Dataset on(Database database, Link link) {
    return new TpccDataset(plan, seed, database, link);
  }

  @Override
  public Script script(Engine engine) {
    return new TpccScript(new Inputs(plan, seed, NuRand.namesForLoad(seed).c()), client(engine));
  }

  TpccClient client(Engine engine) {
    TpccSql sql = new TpccSql(engine);
    return plan.sqlOn(engine) == TpccPlan.SqlStyle.STATEMENTS
        ? new StatementClient(sql.statements())
        : new ProcedureClient(sql.procedures().orElseThrow());
  }

  @Override
  public void fill(Database database, int part, int parts, Dataset.Progress progress)
      throws SQLException {
    // From an agent, the same URL may lead to another server than it did from the console.
    try (Link link = database.connect()) {
      Dataset.Contents contents = on(database, link).inspect();
      if (contents.state() != Dataset.State.UNFINISHED) {
        throw new BackendException(
            database.backend(),
            "it holds "
                + contents.description()
                + " in place of the load that was begun; see that `url` names one server for all");
      }
    }
    new Loader(database, seed, plan.warehouses()).fill(part, parts, progress);
  }
}
