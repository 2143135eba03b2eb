package dev.headroom.config.model;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code custom} section, with all that its files hold.
 *
 * @param pacing multiplies keying and think times
 * @param files the CSV files that parameters are drawn from, by their paths
 */
public record CustomPlan(
    @Nullable SetupScript setup,
    List<Sql> teardown,
    List<Transaction> transactions,
    double pacing,
    List<Check> checks,
    @Nullable Ledger ledger,
    Map<String, CsvTable> files)
    implements WorkloadPlan {
  /** {@code params} are by their names in lower case. */
  public record Transaction(
      String name,
      double weight,
      Duration keying,
      Duration think,
      Map<String, Param> params,
      List<Sql> sql) {}

  /** A query that finds no row in sound data. */
  public record Check(String name, List<Sql> sql) {}

  /** A query for a number that each commit of one transaction raises by one. */
  public record Ledger(String transaction, List<Sql> count) {}

  @Override
  public Map<String, Double> mix() {
    Map<String, Double> weights = new LinkedHashMap<>();
    transactions.forEach(transaction -> weights.put(transaction.name(), transaction.weight()));
    return weights;
  }

  /** A setup can be large, and can hold the passwords of the accounts that it creates. */
  @Override
  public WorkloadPlan forAgent() {
    return new CustomPlan(null, List.of(), transactions, pacing, List.of(), null, files);
  }

  @Override
  public CustomPlan withoutPauses() {
    return new CustomPlan(setup, teardown, transactions, 0, checks, ledger, files);
  }
}
