package dev.headroom.workload.custom;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.Gate.State;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.DataUse;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.KeySample;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.ErrorKind;
import dev.headroom.result.Finding;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.FactTable;
import dev.headroom.workload.Inventory;
import dev.headroom.workload.custom.interpreter.CustomTransaction;
import dev.headroom.workload.custom.setup.ForeignWrites;
import dev.headroom.workload.custom.setup.ScriptRunner;
import dev.headroom.workload.custom.setup.SetupRecord;
import dev.headroom.workload.custom.setup.UserSetup;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The user's tables on one backend: those of a setup, or else whatever is there. */
final class CustomDataset implements Dataset {
  private static final int ROWS_SHOWN = 5;

  private final CustomWorkload workload;
  private final CustomPlan plan;
  private final Database database;
  private final DbConnection connection;
  private final @Nullable UserSetup setup;
  private final List<String> remarks = new ArrayList<>();

  CustomDataset(CustomWorkload workload, Database database, DbConnection connection) {
    this.workload = workload;
    this.plan = workload.plan();
    this.database = database;
    this.connection = connection;
    this.setup =
        plan.setup() == null
            ? null
            : new UserSetup(plan.setup(), plan.teardown(), database, connection, remarks::add);
  }

  @Override
  public Contents inspect() throws SQLException {
    return setup == null ? new Contents(State.COMPLETE, "the tables as they are") : setup.inspect();
  }

  @Override
  public void load(Filler filler, LoadListener listener) throws SQLException {
    if (setup == null) {
      throw database.refusal(
          "there is nothing to reload, as the workload has no `setup`; leave out --reload");
    }
    setup.load(listener);
  }

  @Override
  public boolean drop() throws SQLException {
    if (setup != null) {
      return setup.drop();
    }
    new ScriptRunner(database, "teardown", fraction -> {})
        .run(plan.teardown(), ScriptRunner.OnError.STOP);
    SetupRecord setupRecord = new SetupRecord(connection);
    // Where another workload has run its setup, the record is that one's.
    boolean own =
        setupRecord.exists(database)
            && !setupRecord.isInAnotherSchema(database)
            && !setupRecord.facts().has(FactTable.Fact.BEGUN);
    if (own) {
      setupRecord.drop();
    }
    return own || !plan.teardown().isEmpty();
  }

  @Override
  public void requireLoadable() throws SQLException {
    if (setup != null) {
      setup.requireLoadable();
    }
  }

  @Override
  public void requireDroppable() throws SQLException {
    if (setup != null) {
      setup.requireDroppable();
    }
  }

  @Override
  public List<String> changes() throws SQLException {
    return setup == null ? List.of() : setup.changes();
  }

  @Override
  public boolean loadChangesForeignObjects() throws SQLException {
    return !changes().isEmpty() || changeForeignObjects(plan.teardown());
  }

  @Override
  public List<String> setupTables() throws SQLException {
    return setup == null ? List.of() : setup.tables();
  }

  @Override
  public boolean transactionsChangeForeignTables() throws SQLException {
    return changeForeignObjects(
        plan.running().flatMap(each -> Instruction.sql(each.steps()).stream()).toList());
  }

  private boolean changeForeignObjects(List<Sql> sql) throws SQLException {
    Catalog catalog = new Catalog(connection, database.dialect());
    ForeignWrites writes =
        setup == null
            ? new ForeignWrites(
                Inventory.empty(catalog), new ScriptEffects(database.dialect().syntax()))
            : setup.foreignWrites();
    return writes.areIn(
        Sql.statements(sql, database.dialect().syntax()).stream()
            .map(Sql.Located::statement)
            .toList());
  }

  @Override
  public List<String> remarks() {
    return List.copyOf(remarks);
  }

  @Override
  public void check(Consumer<Finding> findings) throws SQLException {
    if (plan.checks().isEmpty()) {
      throw database.refusal(
          "the workload has no `checks`; add queries there that find no row in correct data");
    }
    for (CustomPlan.Check check : plan.checks()) {
      findings.accept(
          new Finding(
              check.name(),
              query(check.sql(), ROWS_SHOWN, row -> CheckedRow.of(DbConnection.labelled(row)))));
    }
  }

  @Override
  public Map<String, String> facts() throws SQLException {
    Map<String, String> facts = new TreeMap<>(Map.of("data", inspect().description()));
    if (plan.ledger() != null) {
      facts.put(DataUse.LEDGER_COUNT, Long.toString(ledgerCount()));
    }
    return facts;
  }

  @Override
  public long ledgerCount() throws SQLException {
    List<Long> counts = query(requireNonNull(plan.ledger()).count(), 2, row -> row.getLong(1));
    if (counts.size() != 1) {
      throw database.refusal(
          "the ledger's count must give one row, as `select count(*) from ...` does");
    }
    return counts.get(0);
  }

  @Override
  public Optional<String> review() throws SQLException {
    List<String> problems = new ArrayList<>();
    int prepared = 0;
    int all = 0;
    for (CustomTransaction transaction : workload.script(database.dialect()).running().toList()) {
      prepared += transaction.prepare(database, connection, problems::add);
      all += transaction.size();
    }
    for (Sql.Located query : keyQueries().values()) {
      try {
        database.dialect().prepare(connection, query.statement().jdbc(), List.of());
      } catch (SQLException e) {
        problems.add(brokenQuery(query, e));
      }
    }
    if (!problems.isEmpty()) {
      throw database.refusal(String.join("\n", problems));
    }
    return Optional.of(
        "the server prepared %s of %s, and ran none"
            .formatted(Figures.count(prepared), Figures.count(all, "statement")));
  }

  @Override
  public void prepare() throws SQLException {
    review();
    if (plan.transactions().stream()
        .flatMap(CustomPlan.Transaction::generators)
        .anyMatch(Param.Sequence.class::isInstance)) {
      new SetupRecord(connection).create(database);
    }
  }

  @Override
  public Map<String, KeySample> sampleKeys() throws SQLException {
    Map<String, KeySample> samples = new TreeMap<>();
    for (Map.Entry<String, Sql.Located> query : keyQueries().entrySet()) {
      try {
        samples.put(
            query.getKey(),
            new KeySampler(query.getValue(), workload.seed(), database).read(connection));
      } catch (SQLException e) {
        throw database.refusal(brokenQuery(query.getValue(), e));
      }
    }
    return samples;
  }

  private Map<String, Sql.Located> keyQueries() {
    Map<String, Sql.Located> byText = new LinkedHashMap<>();
    plan.running()
        .flatMap(CustomPlan.Transaction::generators)
        .forEach(
            param -> {
              if (param instanceof Param.Query query) {
                byText.putIfAbsent(query.sql().text(), located(List.of(query.sql())));
              }
            });
    return byText;
  }

  private Sql.Located located(List<Sql> sql) {
    return Sql.statements(sql, database.dialect().syntax()).get(0);
  }

  private <T> List<T> query(List<Sql> sql, int maxRows, DbConnection.RowReader<T> reader)
      throws SQLException {
    Sql.Located query = located(sql);
    try {
      return connection.first(maxRows, query.statement().text(), reader);
    } catch (SQLException e) {
      throw database.refusal(brokenQuery(query, e));
    }
  }

  /** Throws the error, unless the query's text is at fault. */
  private String brokenQuery(Sql.Located query, SQLException error) throws SQLException {
    if (database.dialect().classify(error) != ErrorKind.BAD_STATEMENT) {
      throw error;
    }
    return "the query at " + query.place() + " cannot work: " + database.describe(error);
  }
}
