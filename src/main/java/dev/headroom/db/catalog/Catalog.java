package dev.headroom.db.catalog;

import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.collect.Maps;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.Identifiers;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.db.table.Table;
import dev.headroom.db.table.TableLoader;
import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.effect.SchemaObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks objects up by the names that a script gives them. An engine's {@code objects.sql} has a
 * query for each kind, with the parameters {@code :schema} (empty if none is given), {@code :name}
 * and {@code :table}, whose columns are those of {@link Found}. Its other queries have names that
 * start with a dot. Without that file, only tables and views are found.
 */
public final class Catalog {
  /**
   * An object that is there. A query gives the first two as its first columns, and may give each of
   * the others under its name. What an engine does not tell is empty.
   *
   * @param identity the same for every spelling of its name
   * @param drop the statement that drops it and nothing else; empty if none can. Null if it is only
   *     further along the search path
   * @param id differs for any other object that has had the name, or will have it
   * @param definition the same for a copy
   * @param remarks its comment
   * @param commenting the statement that sets its comment, up to the string
   * @param born a number that is higher for objects which were created later; 0 if unknown
   */
  public record Found(
      String identity,
      @Nullable String drop,
      String id,
      String definition,
      String remarks,
      String commenting,
      long born) {
    /** False if it is only further along the search path. */
    public boolean isMeant() {
      return drop != null;
    }
  }

  /** A table of any schema, with its comment. */
  public record Listed(SchemaObject table, String remarks) {}

  private static final String STORAGE_ID = ".storage-id";

  private final Database database;
  private final DbConnection connection;
  private final Syntax syntax;
  private final SqlScript queries;
  private final Map<String, Statement> parsed = new HashMap<>();

  public Catalog(Database database, DbConnection connection) {
    this.database = database;
    this.connection = connection;
    this.syntax = database.dialect().syntax();
    this.queries = database.dialect().script("objects.sql");
  }

  public Database database() {
    return database;
  }

  public DbConnection connection() {
    return connection;
  }

  /** The kinds of object that {@link #find} has a query for. */
  public List<String> kinds() {
    return queries.statements().keySet().stream()
        .filter(name -> !name.startsWith("."))
        .map(name -> name.split(",", -1)[0].replace('-', ' '))
        .toList();
  }

  /** The objects of a name, which a search path or overloading may give to more than one. */
  public List<Found> find(SchemaObject object) throws SQLException {
    Optional<String> query = query(object.kind().replace(' ', '-'));
    boolean elsewhere = syntax.has(Syntax.Trait.THREE_PART_NAMES) && object.name().size() > 2;
    if (object.isTableOrView() && (query.isEmpty() || elsewhere)) {
      return JdbcTables.find(this, object).stream().toList();
    }
    // An engine may describe what each of its queries finds in one place.
    return ask(
        query.map(sql -> query(".describe").map(all -> all.replace("{found}", sql)).orElse(sql)),
        object,
        Catalog::found);
  }

  /** The objects that a statement with this name would act on. */
  public List<Found> findMeant(SchemaObject object) throws SQLException {
    return find(object).stream().filter(Found::isMeant).toList();
  }

  /** Whether there is a table or view under this name, which is SQL. */
  public boolean hasTable(String name) throws SQLException {
    try {
      connection.execute("select 1 from " + name + " where 1 = 0");
      return true;
    } catch (SQLException e) {
      if (database.dialect().errors().detail(e) == ErrorCodes.Detail.BROKEN_VIEW) {
        return true;
      }
      ErrorKind fault = database.dialect().errors().classify(e);
      // Not every driver gives its errors a state.
      if (fault == ErrorKind.BAD_STATEMENT
          || (fault == ErrorKind.OTHER && e.getSQLState() == null && connection.recover())) {
        return false;
      }
      throw e;
    }
  }

  /** The given tables that exist. Throws unless each has Headroom's comment. */
  public List<Table> ownAmong(List<Table> tables) throws SQLException {
    Map<String, String> comments = comments(tables);
    // In any case of letters, since engines and their settings differ on whether that matters.
    comments
        .keySet()
        .removeIf(name -> tables.stream().map(Table::name).noneMatch(name::equalsIgnoreCase));
    Set<String> foreign =
        Maps.filterValues(comments, text -> !TableLoader.OWNER_MARK.equals(text)).keySet();
    if (!foreign.isEmpty()
        && Set.copyOf(JdbcTables.comments(this, tables).values())
            .equals(Set.of(TableLoader.OWNER_MARK))) {
      throw database.refusal(
          "its data was loaded through a `driver`, whose tables differ; name that driver again, to use the data or to drop it");
    }
    if (!foreign.isEmpty()) {
      throw database.refusal(
          "Headroom did not create the %s%s and has changed nothing; point `url` at an empty schema or database"
              .formatted(foreign.size() == 1 ? "table " : "tables ", String.join(", ", foreign)));
    }
    return tables.stream()
        .filter(table -> comments.keySet().stream().anyMatch(table.name()::equalsIgnoreCase))
        .toList();
  }

  /** The comments by name, of these tables at least. */
  public Map<String, String> comments(List<Table> tables) throws SQLException {
    Optional<String> query = database.loader().commentsQuery();
    return query.isPresent() ? connection.pairs(query.get()) : JdbcTables.comments(this, tables);
  }

  private static Found found(ResultSet row) throws SQLException {
    Map<String, String> columns = new HashMap<>();
    for (int column = 3; column <= row.getMetaData().getColumnCount(); column++) {
      columns.put(
          row.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT), row.getString(column));
    }
    String born = columns.get("born");
    return new Found(
        row.getString(1),
        row.getString(2),
        nullToEmpty(columns.get("id")),
        nullToEmpty(columns.get("definition")),
        nullToEmpty(columns.get("remarks")),
        nullToEmpty(columns.get("commenting")),
        born == null ? 0 : Long.parseLong(born));
  }

  /** The statements that drop a table's foreign keys. */
  public List<String> foreignKeyDrops(SchemaObject table) throws SQLException {
    return ask(query(".foreign-keys"), table, row -> row.getString(1));
  }

  /** What selects each of a table's columns, if only to learn their types. */
  String selectList(SchemaObject table) throws SQLException {
    List<String> columns = ask(query(".select-list"), table, row -> row.getString(1));
    return columns.isEmpty() ? "*" : String.join(", ", columns);
  }

  /** The expressions in a table's unique indexes that JDBC leaves out, each with its index. */
  List<Map.Entry<String, String>> uniqueExpressions(SchemaObject table) throws SQLException {
    return ask(
        query(".unique-expressions"),
        table,
        row -> Map.entry(row.getString("index_name"), nullToEmpty(row.getString("expression"))));
  }

  /** The tables that the server would drop along with a table. */
  public List<SchemaObject> partitions(SchemaObject table) throws SQLException {
    return ask(query(".partitions"), table, Catalog::named);
  }

  /** Whether a user has defined a function of this name that may change data. */
  public boolean mayWrite(SchemaObject function) throws SQLException {
    return !ask(query(".writing-functions"), function, row -> true).isEmpty();
  }

  /** Whether a procedure of this name may end the transaction that calls it. */
  boolean mayCommit(SchemaObject procedure) throws SQLException {
    return !ask(query(".committing-procedures"), procedure, row -> true).isEmpty();
  }

  /** The tables that this account can see, without those of the system and of extensions. */
  public List<Listed> tables() throws SQLException {
    return list(".all-tables", row -> new Listed(named(row), nullToEmpty(row.getString(4))));
  }

  /** False where a table's {@link Found#id} also changes when it is altered or rebuilt. */
  public boolean hasLastingIds() {
    return queries.startingWith(STORAGE_ID).isEmpty();
  }

  /** A table's second id, which outlasts an ALTER in place; empty without the right to see it. */
  public String storageId(SchemaObject table) throws SQLException {
    List<String> ids = new ArrayList<>();
    for (String query : queries.startingWith(STORAGE_ID)) {
      // Each query is for one product, and needs a right that few accounts have.
      DbConnection.Work read =
          () -> ids.addAll(ask(Optional.of(query), table, row -> row.getString(1)));
      if (connection.attempt(read).isEmpty()) {
        break;
      }
    }
    return String.join(" ", ids);
  }

  /** The {@link Found#born} of an object that is created now; 0 unless that counts seconds. */
  public long clock() throws SQLException {
    return list(".clock", row -> row.getLong(1)).stream().findFirst().orElse(0L);
  }

  /** When some rows of one of Headroom's tables were written, like {@link Found#born}. */
  public long lastWrite(String table, String condition) throws SQLException {
    Optional<String> query =
        query(".last-write").map(sql -> sql.replace("{table}", table).replace("{rows}", condition));
    return query.isEmpty() ? 0 : connection.one(query.get(), row -> row.getLong(1));
  }

  /** Whether a switch to the schema or database of this name, which is SQL, changes nothing. */
  public boolean isCurrentSchema(String name) throws SQLException {
    String wanted = stored(Optional.of(name));
    return query(".current-schema").isPresent()
        ? list(".current-schema", row -> nullToEmpty(row.getString(1))).contains(wanted)
        : wanted.equals(connection.jdbc().getSchema());
  }

  /** Adds to an object's comment. False if the engine or the account cannot. */
  public boolean addRemark(Found found, String remark) throws SQLException {
    if (found.commenting().isEmpty()) {
      return false;
    }
    String text = (found.remarks().isEmpty() ? "" : found.remarks() + " | ") + remark;
    String comment = found.commenting() + " " + syntax.quoted(text);
    return connection.attempt(() -> connection.execute(comment)).isEmpty();
  }

  /** Reads an object from columns with a kind, a schema or null, and a name; the names are SQL. */
  static SchemaObject named(ResultSet row) throws SQLException {
    String schema = row.getString(2);
    return new SchemaObject(
        row.getString(1),
        schema == null ? List.of(row.getString(3)) : List.of(schema, row.getString(3)),
        List.of());
  }

  /** No rows if the engine has no such query. */
  <T> List<T> list(String name, DbConnection.RowReader<T> reader) throws SQLException {
    Optional<String> query = query(name);
    return query.isEmpty() ? List.of() : connection.query(query.get(), reader);
  }

  Optional<String> query(String name) {
    return queries.find(name);
  }

  private <T> List<T> ask(
      Optional<String> query, SchemaObject object, DbConnection.RowReader<T> reader)
      throws SQLException {
    if (query.isEmpty()) {
      return List.of();
    }
    Statement statement =
        parsed.computeIfAbsent(query.get(), text -> ScriptSplitter.split(text, syntax).get(0));
    List<Object> values = new ArrayList<>();
    for (Statement.Parameter parameter : statement.parameters()) {
      values.add(
          stored(
              switch (parameter.name()) {
                case "schema" -> object.schema();
                case "table" -> object.parent().map(SchemaObject::lastName);
                default -> Optional.of(object.lastName());
              }));
    }
    return connection.query(statement.jdbc(), reader, values.toArray());
  }

  /** A name as the server keeps it; empty text for none. */
  String stored(Optional<String> written) throws SQLException {
    String name = written.orElse("");
    if (name.isEmpty() || SchemaObject.isQuoted(name)) {
      return name.isEmpty() ? name : SchemaObject.unquoted(name);
    }
    return Identifiers.stored(connection, name);
  }
}
