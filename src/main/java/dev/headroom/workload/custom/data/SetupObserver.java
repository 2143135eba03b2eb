package dev.headroom.workload.custom.data;

import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.catalog.SessionDdl;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Statement;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.sql.effect.SetupStatement;
import dev.headroom.workload.ownership.Inventory;
import dev.headroom.workload.ownership.ObjectRecord;
import dev.headroom.workload.ownership.RecordedObject;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records each object as the setup creates it, so that the record is true also after a kill. It
 * looks from another connection than the script's, and only between the script's transactions.
 */
final class SetupObserver implements ScriptRunner.Observer, SessionDdl.Listener {
  private final Database database;
  private final Catalog catalog;
  private final ObjectRecord record;
  private final ScriptEffects outline;

  /** The keys of objects that are known not to be the setup's. */
  private final Set<String> foreign = new HashSet<>();

  // Names that statements have used since the record was last saved.
  private final Set<SchemaObject> created = new LinkedHashSet<>();
  private final Set<SchemaObject> movedIn = new HashSet<>();
  private final Set<SchemaObject> touched = new HashSet<>();

  /** What a plain CREATE has made, and no other connection has seen yet. */
  private final Set<SchemaObject> unseen = new LinkedHashSet<>();

  private @Nullable SessionDdl ddl;
  private boolean begun;
  private boolean inTransaction;

  /** {@code claimed} are all the names that the script takes. */
  SetupObserver(Catalog catalog, ObjectRecord record, List<SchemaObject> claimed)
      throws SQLException {
    this.database = catalog.database();
    this.catalog = catalog;
    this.record = record;
    this.outline = new ScriptEffects(database.dialect().syntax());
    for (SchemaObject object : claimed) {
      noteForeign(object);
    }
  }

  @Override
  public void around(DbConnection script, Statement statement, DbConnection.Work send)
      throws SQLException {
    if (ddl == null) {
      ddl = new SessionDdl(new Catalog(database, script), catalog);
    }
    ScriptEffects.NameChanges step = outline.add(statement, "");
    if (!inTransaction) {
      checkBefore(step);
    }
    movedIn.addAll(step.movedIn());
    touched.addAll(step.dropped());
    touched.addAll(step.altered());
    // A block may fail after it has made some objects, but a CREATE TABLE that fails has made none.
    step.created().stream()
        .filter(object -> !new SetupStatement(statement).isPlainCreate() || !object.isTableOrView())
        .forEach(created::add);
    ddl.run(statement, inTransaction, send, this);
    created.addAll(step.created());
    noteUnseen(statement, step);
    begun =
        statement.control() == Statement.Control.NONE
            ? begun
            : statement.control() == Statement.Control.BEGINS || statement.chains();
    inTransaction = begun || ddl.hasOpenTransaction();
    if (!inTransaction && !(created.isEmpty() && movedIn.isEmpty() && touched.isEmpty())) {
      update(catalog, record);
    }
  }

  @Override
  public void created(SchemaObject object) {
    created.add(object);
  }

  @Override
  public void dropping(SchemaObject table, Catalog.Found found) {
    if (!record.holdsItself(found)) {
      throw database.refusal(
          "the setup was stopped before it dropped the %s, which Headroom did not create; point `url` at an empty schema or database"
              .formatted(table.isAddress() ? found.identity() : table));
    }
  }

  /**
   * Saves what is left, once the script's connection is closed. Gives the tables that the setup
   * created and that are not there.
   */
  List<SchemaObject> finish() throws SQLException {
    // A new connection sees only what was committed, and Ctrl-C has not closed it.
    try (DbConnection connection = database.connect()) {
      Catalog fresh = new Catalog(database, connection);
      ObjectRecord reread = new ObjectRecord(new SetupRecord(fresh).facts());
      created.addAll(unseen);
      update(fresh, reread);
      reread.seal();
    }
    return unseen.stream().filter(SchemaObject::isTableOrView).toList();
  }

  /** Another session, or a statement that was put together at run time, may have taken a name. */
  private void checkBefore(ScriptEffects.NameChanges step) throws SQLException {
    for (SchemaObject object : step.dropped()) {
      if (object.isTableOrView()) {
        catalog.findMeant(object).forEach(found -> dropping(object, found));
      }
    }
    for (SchemaObject object :
        Stream.concat(step.created().stream(), step.altered().stream()).toList()) {
      if (!unseen.contains(object)) {
        noteForeign(object);
      }
    }
  }

  private void noteForeign(SchemaObject object) throws SQLException {
    for (Catalog.Found found : catalog.find(object)) {
      if (!record.holdsItself(found)) {
        foreign.add(RecordedObject.keyOf(found));
      }
    }
  }

  private void noteUnseen(Statement statement, ScriptEffects.NameChanges step) {
    if (statement.control() == Statement.Control.ROLLS_BACK
        || new SetupStatement(statement).runsOtherStatements()
        || statement.verb().equals("rollback")
        || !step.dropped().isEmpty()
        || (!step.created().isEmpty() && !new SetupStatement(statement).isPlainCreate())
        || !step.movedIn().isEmpty()) {
      unseen.clear();
    } else if (new SetupStatement(statement).isPlainCreate() && !step.created().isEmpty()) {
      unseen.add(step.created().get(0));
    }
  }

  private void update(Catalog now, ObjectRecord into) throws SQLException {
    for (SchemaObject object : movedIn) {
      for (Catalog.Found found : now.find(object)) {
        foreign.add(RecordedObject.keyOf(found));
        into.forget(RecordedObject.keyOf(found));
      }
    }
    for (RecordedObject each : into.objects()) {
      if (touched.stream().anyMatch(each.object()::mayBe) && !foreign.contains(each.key())) {
        Inventory.find(now, each.object(), each.key())
            .ifPresentOrElse(
                found -> into.put(each.object(), found), () -> into.forget(each.key()));
      }
    }
    for (SchemaObject object : created) {
      for (Catalog.Found found : now.find(object)) {
        unseen.remove(object);
        if (found.isMeant() && !foreign.contains(RecordedObject.keyOf(found))) {
          into.put(object, found);
        }
      }
    }
    into.save();
    created.clear();
    movedIn.clear();
    touched.clear();
  }
}
