package dev.headroom.workload.custom.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.headroom.config.model.custom.SetupScript;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.BackendException;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.sql.effect.SetupStatement;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.FactTable;
import dev.headroom.workload.FactTable.Fact;
import dev.headroom.workload.Inventory;
import dev.headroom.workload.NamedRecord;
import dev.headroom.workload.ObjectRecord;
import dev.headroom.workload.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the user's setup and teardown, and records which objects Headroom may drop. */
public final class UserSetup {
  private final SetupScript script;
  private final List<Sql> teardown;
  private final Database database;
  private final Catalog catalog;
  private final SetupRecord setupRecord;
  private final FactTable facts;
  private final Consumer<String> remarks;

  public UserSetup(
      SetupScript script,
      List<Sql> teardown,
      Database database,
      DbConnection connection,
      Consumer<String> remarks) {
    this.script = script;
    this.teardown = teardown;
    this.database = database;
    this.catalog = new Catalog(connection, database.dialect());
    this.setupRecord = new SetupRecord(connection);
    this.facts = setupRecord.facts();
    this.remarks = remarks;
  }

  public Dataset.Contents inspect() throws SQLException {
    return inspect(own());
  }

  private Dataset.Contents inspect(Inventory own) throws SQLException {
    own.requireUsable(database);
    boolean begun = setupRecord.exists(database) && facts.has(Fact.BEGUN);
    List<String> done = begun ? facts.read(Fact.DONE) : List.of();
    // An index that was dropped or made again by hand is an experiment, and no reason to load
    // again.
    if (done.contains(script.digest()) && !own.lacksTables()) {
      return new Dataset.Contents(
          Dataset.State.COMPLETE, "the data of its setup (" + script.digest() + ")");
    }
    checks().requireFreeNames(own);
    if (!begun) {
      return new Dataset.Contents(Dataset.State.ABSENT, "no data");
    }
    return done.isEmpty() || done.contains(script.digest())
        ? new Dataset.Contents(Dataset.State.UNFINISHED, "an unfinished setup")
        : new Dataset.Contents(
            Dataset.State.DIFFERENT, "the data of another setup (" + done.get(0) + ")");
  }

  /** The statements that change what is there and is not Headroom's, each with its place. */
  public List<String> changes() throws SQLException {
    Inventory own = own();
    List<String> changes = new ArrayList<>();
    for (Map.Entry<ScriptEffects.Change, String> each : outline().changes().entrySet()) {
      ScriptEffects.Change change = each.getKey();
      boolean onlyReads =
          change.verb().equals("call")
              && change.object().kind().equals("function")
              && !catalog.mayWrite(change.object());
      if (!onlyReads && !own.foreignAmong(List.of(change.object())).isEmpty()) {
        changes.add(each.getValue() + ": " + change.verb() + " " + change.object());
      }
    }
    return changes;
  }

  public List<String> tables() throws SQLException {
    return own().items().stream()
        .map(Inventory.Item::object)
        .filter(SchemaObject::isTableOrView)
        .map(SchemaObject::lastName)
        .map(name -> SchemaObject.isQuoted(name) ? SchemaObject.unquoted(name) : name)
        .toList();
  }

  public ForeignWrites foreignWrites() throws SQLException {
    return new ForeignWrites(own(), outline());
  }

  public void requireLoadable() throws SQLException {
    checks().requireOwnSchema();
    Inventory own = own();
    requireDroppable(own);
    checks().requireFreeNames(own);
  }

  public void requireDroppable() throws SQLException {
    requireDroppable(own());
  }

  private void requireDroppable(Inventory own) throws SQLException {
    if (setupRecord.exists(database) && facts.has(Fact.BEGUN)) {
      checks().requireDroppable(own, facts.has(Fact.FORMAT));
    }
  }

  public void load(Dataset.LoadListener listener) throws SQLException {
    requireLoadable();
    drop();
    Inventory kept = own();
    // With its own tables gone, their names may lead further along the search path.
    checks().requireFreeNames(kept);
    checks().requireKeptSurvive(kept);
    setupRecord.create(database);
    SetupObserver observer =
        new SetupObserver(
            database,
            catalog,
            ObjectRecord.write(facts, catalog, kept.with(Standing.OWN)),
            checks().claims(claim -> true));
    facts.connection().inTransaction(() -> facts.add(Fact.BEGUN, script.digest()));
    List<Catalog.Listed> before = catalog.tables();
    ScriptRunner runner =
        new ScriptRunner(
            database, "setup", fraction -> listener.advanced("running the setup", fraction));
    try {
      runner.run(script.parts(), ScriptRunner.OnError.SUIT_A_DUMP, observer);
    } catch (RuntimeException e) {
      try {
        finish(observer);
      } catch (SQLException | BackendException unreachable) {
        // The record holds all but the last statement's objects.
      }
      throw e;
    }
    runner.remark().ifPresent(remarks);
    List<SchemaObject> lost = finish(observer);
    if (!lost.isEmpty()) {
      throw database.refusal(Dataset.lostCommits("does not see the " + Inventory.listed(lost)));
    }
    remarkOnUnknownTables(before);
    facts.connection().inTransaction(() -> facts.add(Fact.DONE, script.digest()));
  }

  /** On a new connection, which sees only what was committed, and which Ctrl-C has not closed. */
  private List<SchemaObject> finish(SetupObserver observer) throws SQLException {
    try (DbConnection connection = database.connect()) {
      Catalog fresh = new Catalog(connection, database.dialect());
      return observer.finish(fresh, new ObjectRecord(new SetupRecord(connection).facts(), fresh));
    }
  }

  private void remarkOnUnknownTables(List<Catalog.Listed> before) throws SQLException {
    Set<SchemaObject> old = new HashSet<>(before.stream().map(Catalog.Listed::table).toList());
    List<SchemaObject> unknown =
        own()
            .foreignAmong(
                catalog.tables().stream()
                    .map(Catalog.Listed::table)
                    .filter(table -> !old.contains(table) && outline().movedTo(table).isEmpty())
                    .toList());
    if (!unknown.isEmpty()) {
      remarks.accept(
          "the %s appeared while the setup ran; Headroom cannot tell which session made that, and will not drop it"
              .formatted(Inventory.listed(unknown)));
    }
  }

  /** Tells whether there was anything to drop. */
  public boolean drop() throws SQLException {
    Inventory own = own();
    Dataset.State state = inspect(own).state();
    if (state == Dataset.State.ABSENT && own.items().isEmpty() && own.missing().isEmpty()) {
      return false;
    }
    requireDroppable(own);
    if (!facts.has(Fact.FORMAT)) {
      ObjectRecord.write(facts, catalog, own.with(Standing.OWN));
    }
    facts.connection().inTransaction(() -> facts.clear(Fact.DONE));
    // Where no setup was begun, the teardown could meet someone else's tables.
    if (state != Dataset.State.ABSENT) {
      new ScriptRunner(database, "teardown", fraction -> {})
          .run(
              teardown,
              state == Dataset.State.COMPLETE
                  ? ScriptRunner.OnError.STOP
                  : ScriptRunner.OnError.GO_ON);
    }
    keep(new ObjectDropper(database, catalog).drop(own.with(Standing.OWN)));
    for (Inventory.Item item : own.items()) {
      if (item.standing() != Standing.OWN && Inventory.find(catalog, item).isPresent()) {
        remarks.accept(
            "kept the %s, as it is not the one that the setup made".formatted(item.name()));
      }
    }
    return true;
  }

  /** Leaves a record of only the objects that could not be dropped. */
  private void keep(Map<Inventory.Item, String> left) throws SQLException {
    if (left.isEmpty()) {
      setupRecord.drop();
      return;
    }
    List<Inventory.Item> renewed = new ArrayList<>();
    for (Inventory.Item item : left.keySet()) {
      // Dropping its foreign keys may have changed a table's id.
      Inventory.find(catalog, item)
          .ifPresent(found -> renewed.add(new Inventory.Item(item.object(), found, Standing.OWN)));
    }
    ObjectRecord.write(facts, catalog, renewed);
    for (Map.Entry<Inventory.Item, String> each : left.entrySet()) {
      if (each.getKey().object().isTableOrView()) {
        throw database.refusal(
            "cannot drop the %s (%s); drop what depends on it, or have `teardown` do so"
                .formatted(each.getKey().name(), each.getValue()));
      }
    }
    left.forEach(
        (item, why) ->
            remarks.accept(
                "kept the %s, which the setup made, as it cannot be dropped alone (%s)"
                    .formatted(item.name(), why)));
    // The next setup may still replace them.
    facts.clear(Fact.BEGUN);
  }

  private Inventory own() throws SQLException {
    if (setupRecord.isInAnotherSchema(database)) {
      throw database.refusal(
          "its search path leads on to the setup of another schema; give this backend a path with its own schema alone");
    }
    if (!setupRecord.exists(database)) {
      return Inventory.empty(catalog);
    }
    if (facts.has(Fact.FORMAT)) {
      return new ObjectRecord(facts, catalog).inventory();
    }
    List<String> overloads = facts.read(Fact.OVERLOAD);
    List<SchemaObject> recorded = NamedRecord.names(facts, database.dialect().syntax());
    Inventory all =
        NamedRecord.of(catalog, SetupRecord.NAME, "fact = 'done'", facts.has(Fact.DONE))
            .inventory(
                Stream.concat(recorded.stream(), unrecorded().stream()).distinct().toList(),
                (object, found) ->
                    overloads.isEmpty()
                        || !object.mayShareItsName()
                        || !hasSignature(found)
                        || overloads.contains(
                            Hashing.sha256().hashString(found.identity(), UTF_8).toString()));
    return new Inventory(
        catalog, all.items(), all.missing().stream().filter(recorded::contains).toList());
  }

  /** Whether it has arguments or a host, by which it differs from others of its name. */
  private static boolean hasSignature(Catalog.Found found) {
    return found.identity().endsWith(")") || found.identity().contains("'@'");
  }

  /**
   * Release 1.0 recorded only tables and views. The rest is known by its setup, or else by its
   * teardown.
   */
  private List<SchemaObject> unrecorded() throws SQLException {
    if (!facts.has(Fact.BEGUN) || facts.has(Fact.KINDS)) {
      return List.of();
    }
    List<SchemaObject> made =
        checks().claims(claim -> claim.made() && claim.uses().contains(ScriptEffects.Use.CREATES));
    if (facts.read(Fact.DONE).contains(script.digest())) {
      return made;
    }
    List<Sql.Located> removals = Sql.statements(teardown, database.dialect().syntax());
    return made.stream()
        .filter(
            object ->
                !object.isTableOrView()
                    && removals.stream()
                        .anyMatch(each -> new SetupStatement(each.statement()).names(object)))
        .toList();
  }

  private SetupChecks checks() {
    return new SetupChecks(database, catalog, outline(), teardown);
  }

  private ScriptEffects outline() {
    return script.outline(database.dialect().syntax());
  }
}
