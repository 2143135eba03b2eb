package dev.headroom.db.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.headroom.db.catalog.TableDefinition.Field;
import dev.headroom.db.catalog.TableDefinition.ForeignKey;
import dev.headroom.db.catalog.TableDefinition.Kind;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Mention;
import dev.headroom.sql.Statement;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.text.Digest;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the definitions of tables through JDBC, each once. Not thread-safe. */
public final class Schema {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]++");

  private final Catalog catalog;
  private final Map<String, Optional<TableDefinition>> byName = new HashMap<>();

  /** The catalog's connection must commit each statement. */
  public Schema(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Empty if no table or view has this name, which is SQL. */
  public Optional<TableDefinition> table(String name) throws SQLException {
    Optional<TableDefinition> known = byName.get(name);
    if (known == null) {
      known = catalog.hasTable(name) ? Optional.of(read(name)) : Optional.empty();
      byName.put(name, known);
    }
    return known;
  }

  /** A digest of the indexes of the tables that some statements name. */
  public String indexDigest(List<Statement> statements) throws SQLException {
    Set<String> indexes = new TreeSet<>();
    for (Statement statement : statements) {
      for (Mention mention : Mention.in(statement.words())) {
        if (mention.kind() == Mention.Kind.TABLE) {
          table(mention.name())
              .ifPresent(
                  table -> table.indexes().forEach(index -> indexes.add(table.name() + index)));
        }
      }
    }
    return Digest.of(indexes.stream());
  }

  /** The types of a table's columns, in their order and by the keys of its fields. */
  public Map<String, ColumnType> types(TableDefinition of) throws SQLException {
    Place place = placeOf(of.name());
    Map<String, ColumnType> types = new LinkedHashMap<>();
    try (ResultSet row =
        catalog
            .connection()
            .jdbc()
            .getMetaData()
            .getColumns(place.database, place.schema, place.table, null)) {
      while (row.next()) {
        String column = lower(row.getString("COLUMN_NAME"));
        Field field = of.fields().get(column);
        // The names are taken as patterns.
        if (field != null
            && place.table.equalsIgnoreCase(row.getString("TABLE_NAME"))
            && (place.schema == null || place.schema.equals(row.getString("TABLE_SCHEM")))) {
          types.put(
              column,
              new ColumnType(
                  field,
                  lower(row.getString("TYPE_NAME")),
                  row.getInt("DATA_TYPE"),
                  row.getInt("DECIMAL_DIGITS"),
                  row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                  !Strings.nullToEmpty(row.getString("COLUMN_DEF")).matches("(?i)|null(::.*)?"),
                  "YES".equals(row.getString("IS_GENERATEDCOLUMN"))));
        }
      }
    }
    return types;
  }

  /** A table's names as JDBC takes them. */
  private record Place(@Nullable String database, @Nullable String schema, String table) {}

  private SchemaObject object(String table) {
    List<String> parts =
        Statement.whole(table, catalog.database().dialect().syntax()).words().nameAt(0);
    return parts.isEmpty()
        ? SchemaObject.table(table)
        : new SchemaObject("table", parts, List.of());
  }

  private Place placeOf(String name) throws SQLException {
    Connection jdbc = catalog.connection().jdbc();
    DatabaseMetaData server = jdbc.getMetaData();
    List<String> parts = object(name).name();
    String table = catalog.stored(Optional.of(parts.get(parts.size() - 1)));
    String qualifier =
        parts.size() < 2 ? null : catalog.stored(Optional.of(parts.get(parts.size() - 2)));
    boolean hasSchemas = server.supportsSchemasInTableDefinitions();
    String database = hasSchemas || qualifier == null ? jdbc.getCatalog() : qualifier;
    String schema = !hasSchemas ? null : qualifier == null ? schemaOf(table) : qualifier;
    return new Place(database, schema, table);
  }

  private TableDefinition read(String name) throws SQLException {
    DatabaseMetaData server = catalog.connection().jdbc().getMetaData();
    Place place = placeOf(name);
    String database = place.database;
    String schema = place.schema;
    String table = place.table;

    Map<String, Field> fields = fields(name);
    Map<Short, String> primary = new TreeMap<>();
    try (ResultSet row = server.getPrimaryKeys(database, schema, table)) {
      while (row.next()) {
        primary.put(row.getShort("KEY_SEQ"), lower(row.getString("COLUMN_NAME")));
      }
    }
    ListMultimap<String, String> indexes = ArrayListMultimap.create();
    SetMultimap<String, String> unique = LinkedHashMultimap.create();
    try (ResultSet row = server.getIndexInfo(database, schema, table, false, true)) {
      while (row.next()) {
        String part = lower(row.getString("COLUMN_NAME"));
        indexes.put(lower(row.getString("INDEX_NAME")), part);
        if (!row.getBoolean("NON_UNIQUE")) {
          unique.putAll(lower(row.getString("INDEX_NAME")), columnsIn(part, fields));
        }
      }
    }
    for (Map.Entry<String, String> part : catalog.uniqueExpressions(object(name))) {
      unique.putAll(lower(part.getKey()), columnsIn(lower(part.getValue()), fields));
    }
    return new TableDefinition(
        written(schema, table),
        fields,
        List.copyOf(primary.values()),
        unique.asMap().values().stream().map(List::copyOf).distinct().toList(),
        foreignKeys(server.getImportedKeys(database, schema, table)),
        indexes.asMap().values().stream().map(List::copyOf).collect(Collectors.toSet()));
  }

  /** A part of an index may be an expression, such as lower(email). */
  private static List<String> columnsIn(String part, Map<String, Field> fields) {
    return fields.containsKey(part)
        ? List.of(part)
        : WORD.matcher(part).results().map(MatchResult::group).filter(fields::containsKey).toList();
  }

  /** The connection's own schema if that has the table, or else the first that does. */
  private @Nullable String schemaOf(String table) throws SQLException {
    Connection jdbc = catalog.connection().jdbc();
    List<String> schemas = new ArrayList<>();
    try (ResultSet row = jdbc.getMetaData().getTables(null, null, table, null)) {
      while (row.next()) {
        // The name is taken as a pattern.
        if (table.equalsIgnoreCase(row.getString("TABLE_NAME"))) {
          schemas.add(row.getString("TABLE_SCHEM"));
        }
      }
    }
    String own = jdbc.getSchema();
    return schemas.isEmpty() || schemas.contains(own) ? own : schemas.get(0);
  }

  private Map<String, Field> fields(String table) throws SQLException {
    Map<String, Field> fields = new LinkedHashMap<>();
    DbConnection.ResultReader reader =
        result -> {
          ResultSetMetaData all = result.getMetaData();
          for (int at = 1; at <= all.getColumnCount(); at++) {
            int size = all.getPrecision(at) > 0 ? all.getPrecision(at) : Integer.MAX_VALUE;
            String name = all.getColumnLabel(at);
            fields.put(
                lower(name),
                new Field(
                    quoted(name),
                    kind(all.getColumnType(at), lower(all.getColumnTypeName(at))),
                    size,
                    all.isAutoIncrement(at)));
          }
          return 0;
        };
    catalog
        .connection()
        .resultsOfText(
            "select " + catalog.selectList(object(table)) + " from " + table + " where 1 = 0",
            0,
            reader);
    return fields;
  }

  private static Kind kind(int type, String name) {
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.WHOLE;
      case Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE -> Kind.DECIMAL;
      case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Kind.TIME;
      // A driver gives an enum the type of text, under the enum's own name.
      default ->
          name.matches("uuid|uniqueidentifier")
              ? Kind.UUID
              : name.matches(
                      "(n|bp|var|nvar)?char(acter)?( varying)?|(tiny|medium|long|n|ci)?text|(var)?binary|(tiny|medium|long)?blob")
                  ? Kind.TEXT
                  : Kind.OTHER;
    };
  }

  private List<ForeignKey> foreignKeys(ResultSet rows) throws SQLException {
    Map<String, ForeignKey> byKey = new LinkedHashMap<>();
    try (rows) {
      while (rows.next()) {
        // An engine without schemas lets a key refer to another database.
        String database = rows.getString("PKTABLE_CAT");
        boolean elsewhere = database != null && !database.equals(rows.getString("FKTABLE_CAT"));
        String table =
            written(
                elsewhere ? database : rows.getString("PKTABLE_SCHEM"),
                rows.getString("PKTABLE_NAME"));
        ForeignKey key =
            byKey.computeIfAbsent(
                rows.getString("FK_NAME"),
                any -> new ForeignKey(new ArrayList<>(), table, new ArrayList<>()));
        key.columns().add(lower(rows.getString("FKCOLUMN_NAME")));
        key.targets().add(lower(rows.getString("PKCOLUMN_NAME")));
      }
    }
    return List.copyOf(byKey.values());
  }

  private String written(@Nullable String schema, String table) throws SQLException {
    boolean own = schema == null || schema.equals(catalog.connection().jdbc().getSchema());
    return (own ? "" : quoted(requireNonNull(schema)) + ".") + quoted(table);
  }

  /**
   * Few keywords have an underscore, so most such names go without quotes, and are easier to read.
   */
  private String quoted(String name) throws SQLException {
    if (name.matches(
            "id|(?!(current|session|system|sql|utc|day|hour|minute|year)_)[a-z]++(_[a-z\\d]++)++")
        && name.equals(catalog.stored(Optional.of(name)))) {
      return name;
    }
    String quote = catalog.connection().jdbc().getMetaData().getIdentifierQuoteString().strip();
    return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
  }

  private static String lower(@Nullable String name) {
    return Strings.nullToEmpty(name).toLowerCase(Locale.ROOT);
  }
}
