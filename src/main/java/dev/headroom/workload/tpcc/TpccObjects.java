package dev.headroom.workload.tpcc;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Table;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.FactTable;
import dev.headroom.workload.Inventory;
import dev.headroom.workload.NamedRecord;
import dev.headroom.workload.ObjectRecord;
import dev.headroom.workload.RecordedObject;
import dev.headroom.workload.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows which tables and procedures of the workload's names are Headroom's, from their comments and
 * from the table {@code headroom_objects}. It alone creates and drops them.
 */
final class TpccObjects {
  private static final Pattern CREATES_ROUTINE =
      Pattern.compile("^create (?:function|procedure) (\\w+)");

  private final Database database;
  private final DbConnection connection;
  private final TpccNames names;
  private final Catalog catalog;
  private final FactTable facts;
  private final List<Table> data;
  private final List<Table> whileLoading;

  TpccObjects(Database database, DbConnection connection, TpccNames names) {
    this.database = database;
    this.connection = connection;
    this.names = names;
    this.catalog = new Catalog(connection, database.dialect());
    this.facts = new FactTable(connection, names.prefix() + FactTable.OF_STANDARD_WORKLOAD);
    this.data = Arrays.stream(TpccTable.values()).map(names::of).toList();
    this.whileLoading =
        Stream.concat(Stream.of(LoadProgress.TABLE, LoadRecord.TABLE).map(names::of), data.stream())
            .toList();
  }

  /** The tables of a load that has begun, in the order of their creation. */
  List<Table> whileLoading() {
    return whileLoading;
  }

  /** The tables of {@link #whileLoading} that exist. Throws if one is someone else's. */
  List<Table> present() throws SQLException {
    List<Table> marked = marked();
    inventory(marked).requireUsable(database);
    return marked.stream().filter(whileLoading::contains).toList();
  }

  void createTables() throws SQLException {
    for (Table table : whileLoading) {
      database.dialect().createTable(connection, table, database.backend());
    }
    recordTables();
  }

  /** Again at the end of a load, since building a key changes a table's id on some engines. */
  ObjectRecord recordTables() throws SQLException {
    if (!marked().contains(facts.table())) {
      database.dialect().createTable(connection, facts.table(), database.backend());
    }
    return ObjectRecord.write(facts, catalog, byName(objects(data)));
  }

  void requireDroppable() throws SQLException {
    inventory(marked()).requireDroppable(database);
  }

  /** Tells whether there was anything to drop. */
  boolean drop() throws SQLException {
    requireDroppable();
    List<Table> marked = marked();
    List<Inventory.Item> procedures = ownProcedures(marked);
    // Where DDL is transactional, a user's view on one table then leaves all of them standing.
    connection.inTransaction(
        () -> {
          dropAll(procedures);
          for (Table table : marked) {
            connection.execute("drop table " + table.name());
          }
        });
    return !marked.isEmpty();
  }

  /** Throws if someone else's routine has the name of one of the workload's. */
  void requireProcedureNames() throws SQLException {
    List<String> own =
        ownProcedures(marked()).stream().map(item -> item.found().identity()).toList();
    List<String> foreign =
        procedures().stream()
            .filter(item -> !own.contains(item.found().identity()))
            .map(Inventory.Item::name)
            .toList();
    if (!foreign.isEmpty()) {
      throw database.refusal(
          "Headroom did not create the %s and has changed nothing; rename or drop that yourself, or set `tpcc.sql: statements`"
              .formatted(Inventory.listed(foreign)));
    }
  }

  /** Procedures are installed afresh, so that they always match this version of the client. */
  void installProcedures() throws SQLException {
    requireProcedureNames();
    List<Table> marked = marked();
    dropAll(ownProcedures(marked));
    try {
      for (String sql : creations()) {
        connection.execute(sql);
      }
    } finally {
      if (isRecorded(marked)) {
        ObjectRecord record = new ObjectRecord(facts, catalog);
        procedures().forEach(item -> record.put(item.object(), item.found()));
        record.save();
      }
    }
  }

  private void dropAll(List<Inventory.Item> items) throws SQLException {
    for (Inventory.Item item : items) {
      connection.execute(requireNonNull(item.found().drop()));
    }
  }

  /** A copy of one counts too, as it holds nothing but Headroom's own code. */
  private List<Inventory.Item> ownProcedures(List<Table> marked) throws SQLException {
    if (!isRecorded(marked)) {
      return marked.isEmpty() ? List.of() : procedures();
    }
    return recorded(false).items().stream()
        .filter(item -> item.standing() != Standing.REPLACED)
        .toList();
  }

  private List<Inventory.Item> procedures() throws SQLException {
    return byName(creations().stream().flatMap(TpccObjects::routineOf).toList());
  }

  private List<Inventory.Item> byName(List<SchemaObject> objects) throws SQLException {
    return new NamedRecord(catalog, 0, 0).inventory(objects).items();
  }

  private static Stream<SchemaObject> routineOf(String sql) {
    return CREATES_ROUTINE
        .matcher(sql)
        .results()
        .map(match -> new SchemaObject("procedure", List.of(match.group(1)), List.of()));
  }

  private List<String> creations() {
    return new TpccSql(database.dialect(), names)
        .procedures()
        .map(script -> script.startingWith("create-"))
        .orElse(List.of());
  }

  private Inventory inventory(List<Table> marked) throws SQLException {
    boolean loading = marked.contains(names.of(LoadProgress.TABLE));
    if (isRecorded(marked)) {
      // Until the keys are built, only the comments can tell on an engine whose ids change.
      return loading && !catalog.hasLastingIds() ? Inventory.empty(catalog) : recorded(true);
    }
    Table load = names.of(LoadRecord.TABLE);
    return marked.contains(load)
        ? NamedRecord.of(catalog, load.name(), "1 = 1", !loading).inventory(objects(data))
        : Inventory.empty(catalog);
  }

  private Inventory recorded(boolean tables) throws SQLException {
    List<RecordedObject> all = new ObjectRecord(facts, catalog).objects();
    return Inventory.of(
        catalog, all.stream().filter(each -> each.object().isTableOrView() == tables).toList());
  }

  private boolean isRecorded(List<Table> marked) throws SQLException {
    return marked.contains(facts.table()) && facts.has(FactTable.Fact.FORMAT);
  }

  private static List<SchemaObject> objects(List<Table> tables) {
    return tables.stream().map(table -> SchemaObject.table(table.name())).toList();
  }

  /** The tables that exist, in the order in which they are dropped. Each must have the comment. */
  private List<Table> marked() throws SQLException {
    List<Table> all = Stream.concat(whileLoading.stream(), Stream.of(facts.table())).toList();
    Map<String, String> comments = database.builtIn().commentsByName(connection);
    // In any case of letters, since engines and their settings differ on whether that matters.
    List<String> foreign =
        comments.keySet().stream()
            .filter(
                name ->
                    all.stream().map(Table::name).anyMatch(name::equalsIgnoreCase)
                        && !BuiltInDialect.OWNER_MARK.equals(comments.get(name)))
            .toList();
    if (!foreign.isEmpty()) {
      throw database.refusal(
          "Headroom did not create the %s%s and has changed nothing; point `url` at an empty schema or database"
              .formatted(foreign.size() == 1 ? "table " : "tables ", String.join(", ", foreign)));
    }
    return all.stream()
        .filter(table -> comments.keySet().stream().anyMatch(table.name()::equalsIgnoreCase))
        .toList();
  }
}
