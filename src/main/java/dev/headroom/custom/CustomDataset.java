package dev.headroom.custom;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Fault;
import dev.headroom.db.Link;
import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.Param;
import dev.headroom.plan.Sql;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The user's tables on one backend: those of a setup, or else whatever is there. */
final class CustomDataset implements Dataset {
  private static final int ROWS_SHOWN = 5;

  private final CustomWorkload workload;
  private final CustomPlan plan;
  private final Database database;
  private final Link link;
  private final Setup setup;

  CustomDataset(CustomWorkload workload, Database database, Link link) {
    this.workload = workload;
    this.plan = workload.plan();
    this.database = database;
    this.link = link;
    this.setup = new Setup(plan, database, link);
  }

  @Override
  public Contents inspect() throws SQLException {
    return plan.setup().isEmpty()
        ? new Contents(State.COMPLETE, "the tables as they are")
        : setup.inspect();
  }

  @Override
  public void load(Filler filler, LoadListener listener) throws SQLException {
    if (plan.setup().isEmpty()) {
      throw refusal(
          "there is nothing to reload, as the workload has no `setup`; leave out --reload");
    }
    setup.load(listener);
  }

  @Override
  public boolean drop() throws SQLException {
    if (!plan.setup().isEmpty()) {
      boolean present = setup.inspect().state() != State.ABSENT;
      setup.drop();
      return present;
    }
    setup.run(plan.teardown(), "teardown", false, fraction -> {});
    Registry registry = new Registry(link);
    // Where another workload has run its setup, the record is that one's.
    boolean own = registry.exists() && registry.read(Registry.Fact.BEGUN).isEmpty();
    if (own) {
      registry.drop();
    }
    return own || !plan.teardown().isEmpty();
  }

  @Override
  public void check(Consumer<Finding> findings) throws SQLException {
    if (plan.checks().isEmpty()) {
      throw refusal(
          "the workload has no `checks`; add queries there that find no row in sound data");
    }
    for (CustomPlan.Check check : plan.checks()) {
      findings.accept(
          new Finding(
              check.name(), query(check.sql(), ROWS_SHOWN, row -> Link.labelled(row).toString())));
    }
  }

  @Override
  public Map<String, String> facts() throws SQLException {
    Map<String, String> facts = new TreeMap<>(Map.of("data", inspect().description()));
    if (plan.ledger() != null) {
      facts.put("the ledger's count", Long.toString(ledgerCount()));
    }
    return facts;
  }

  @Override
  public long ledgerCount() throws SQLException {
    List<Long> counts = query(requireNonNull(plan.ledger()).count(), 2, row -> row.getLong(1));
    if (counts.size() != 1) {
      throw refusal("the ledger's count must give one row, as `select count(*) from ...` does");
    }
    return counts.get(0);
  }

  @Override
  public Optional<String> review() throws SQLException {
    List<String> problems = new ArrayList<>();
    int prepared = 0;
    int all = 0;
    for (Routine routine : workload.script(database.backend().engine()).running().toList()) {
      prepared += routine.prepare(database, link, problems::add);
      all += routine.size();
    }
    if (!problems.isEmpty()) {
      throw refusal(String.join("\n", problems));
    }
    return Optional.of(
        "the server prepared "
            + prepared
            + " of "
            + all
            + (all == 1 ? " statement" : " statements")
            + ", and ran none");
  }

  @Override
  public void prepare() throws SQLException {
    review();
    if (plan.transactions().stream()
        .flatMap(transaction -> transaction.params().values().stream())
        .anyMatch(Param.Sequence.class::isInstance)) {
      new Registry(link).create(database);
    }
  }

  private <T> List<T> query(List<Sql> sql, int maxRows, Link.RowReader<T> reader)
      throws SQLException {
    Sql.Located query = Sql.statements(sql, database.backend().engine()).get(0);
    try {
      return link.first(maxRows, query.statement().text(), reader);
    } catch (SQLException e) {
      if (database.dialect().classify(e) != Fault.BAD_STATEMENT) {
        throw e;
      }
      throw refusal("the query at " + query.place() + " cannot work: " + database.describe(e));
    }
  }

  private BackendException refusal(String reason) {
    return new BackendException(database.backend(), reason);
  }
}
