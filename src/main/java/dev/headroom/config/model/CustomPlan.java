package dev.headroom.config.model;

import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.SetupScript;
import dev.headroom.config.model.custom.Sql;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code custom} section, with all that its files hold.
 *
 * @param pacing multiplies keying and think times
 * @param saveSql whether results may hold the statements
 * @param files the CSV files that parameters are drawn from, by their paths
 */
public record CustomPlan(
    @Nullable SetupScript setup,
    List<Sql> teardown,
    List<Transaction> transactions,
    double pacing,
    List<Check> checks,
    @Nullable Ledger ledger,
    boolean saveSql,
    Map<String, CsvTable> files)
    implements WorkloadPlan {
  /**
   * {@code params} are by their names in lower case. {@code pgbench} is null unless it is such a
   * script.
   */
  public record Transaction(
      String name,
      double weight,
      Duration keying,
      Duration think,
      Map<String, Param> params,
      List<Instruction> steps,
      boolean prepared,
      @Nullable Boolean autoCommit,
      @Nullable Pgbench pgbench,
      Route route) {
    /** Its own and those of its steps, with the item in place of each list. */
    public Stream<Param> generators() {
      return Stream.concat(
              Stream.of(params),
              Instruction.all(steps)
                  .flatMap(
                      step ->
                          step instanceof Instruction.Draw draw
                              ? Stream.of(draw.params())
                              : Stream.empty()))
          .flatMap(each -> each.values().stream())
          .map(Param::single);
    }
  }

  /**
   * How a script of pgbench runs.
   *
   * @param inherited the variables that it may read before it sets them
   */
  public record Pgbench(Set<String> inherited) {
    public static final String SCALE = "scale";
    public static final String CLIENT = "client_id";
    public static final List<String> SEEDS = List.of("default_seed", "random_seed");

    /** pgbench tells the case of letters apart, and the keys of params do not. */
    public static String variable(String name, Map<String, Param> params) {
      String key = name.toLowerCase(Locale.ROOT);
      return params.containsKey(key) ? key : name;
    }
  }

  /** A query that finds no row in sound data. */
  public record Check(String name, List<Sql> sql) {}

  /** A query for a number that each commit of one transaction raises by one. */
  public record Ledger(String transaction, List<Sql> count) {}

  /** Those that have a weight. */
  public Stream<Transaction> running() {
    return transactions.stream().filter(each -> each.weight() > 0);
  }

  @Override
  public Map<String, Double> mix() {
    Map<String, Double> weights = new LinkedHashMap<>();
    transactions.forEach(transaction -> weights.put(transaction.name(), transaction.weight()));
    return weights;
  }

  @Override
  public Set<String> onReplicas() {
    return transactions.stream()
        .filter(each -> each.route() == Route.REPLICA)
        .map(Transaction::name)
        .collect(Collectors.toSet());
  }

  /** A setup can be large, and can hold the passwords of the accounts that it creates. */
  @Override
  public WorkloadPlan forAgent() {
    return new CustomPlan(null, List.of(), transactions, pacing, List.of(), null, false, files);
  }

  @Override
  public CustomPlan withoutPauses() {
    return new CustomPlan(setup, teardown, transactions, 0, checks, ledger, saveSql, files);
  }
}
