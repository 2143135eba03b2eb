package dev.headroom.grow.fill;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.catalog.ColumnType;
import dev.headroom.db.catalog.TableDefinition;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.error.BackendException;
import dev.headroom.grow.Sequences;
import dev.headroom.grow.plan.TableNaming;
import dev.headroom.grow.plan.TableSurvey;
import dev.headroom.random.Rng;
import dev.headroom.sql.Syntax;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives empty tables their rows, parents first, each in one transaction. It works through JDBC, on
 * any engine, and the server checks every row.
 */
public final class TableFiller {
  private static final int BATCH = 2000;

  private final Catalog catalog;
  private final DbConnection connection;
  private final TableSurvey survey;
  private final SqlScript sql;
  private final Map<String, Integer> wanted;

  /** {@code wanted} has the rows by the tables' names, as the user wrote them. */
  public TableFiller(Catalog catalog, Map<String, Integer> wanted) {
    this.catalog = catalog;
    this.connection = catalog.connection();
    this.survey = new TableSurvey(catalog);
    this.sql = catalog.database().dialect().script("grow.sql");
    this.wanted = wanted;
  }

  /** The names of those that are empty. Throws if another has far fewer rows than it is to have. */
  public List<String> empty() throws SQLException {
    return emptyTables().keySet().stream().map(TableNaming::plain).toList();
  }

  /** The rows to make, by the tables' names as SQL. */
  private Map<String, Integer> emptyTables() throws SQLException {
    Map<String, Integer> empty = new LinkedHashMap<>();
    for (Map.Entry<String, Integer> table : wanted.entrySet()) {
      String name = find(TableNaming.key(table.getKey()));
      long rows = TableSurvey.count(connection, name);
      if (rows == 0) {
        empty.put(name, table.getValue());
      } else if (rows < table.getValue() / 2) {
        throw refusal(
            name,
            "it has %s, and only an empty table is filled; empty it, or remove it from custom.fill"
                .formatted(Figures.count(rows, "row")));
      }
    }
    return empty;
  }

  /** A key of the workload file has lost its letter case, which the server may need. */
  private String find(String key) throws SQLException {
    Stream<String> spellings =
        catalog.tables().stream()
            .map(each -> key.contains(".") ? each.table().fullName() : each.table().lastName())
            .filter(name -> TableNaming.key(name).equals(key));
    for (String name : Stream.concat(spellings, Stream.of(key)).toList()) {
      if (catalog.hasTable(name)) {
        return name;
      }
    }
    throw refusal(
        key, "there is no such table; create it first, or correct its name under custom.fill");
  }

  /** {@code progress} is told each table and the share of its rows, and may throw. */
  public void fill(long seed, ObjDoubleConsumer<String> progress) throws SQLException {
    Map<String, Integer> left = new LinkedHashMap<>();
    for (Map.Entry<String, Integer> table : emptyTables().entrySet()) {
      left.put(survey.definition(table.getKey()).name(), table.getValue());
    }
    Map<TableSurvey.ColumnName, Sequences.Rise> keys = new HashMap<>();
    while (!left.isEmpty()) {
      TableDefinition table = survey.definition(next(left.keySet()));
      String written = TableNaming.plain(table.name());
      int rows = requireNonNull(left.remove(table.name()));
      try {
        fill(
            table,
            rows,
            Rng.of(seed, TableNaming.key(written), 0),
            done -> progress.accept(written, done));
      } catch (BadValueException e) {
        throw refusal(written, String.valueOf(e.getMessage()));
      } catch (SQLException e) {
        if (!String.valueOf(e.getSQLState()).matches("(2[23]|4[245])...|HY000")) {
          throw e;
        }
        throw refusal(
            written,
            "the server refused a made-up row (%s); give that column a default, or insert this table's rows yourself"
                .formatted(
                    catalog.database().describe(requireNonNullElse(e.getNextException(), e))));
      }
      if (table
          .id()
          .filter(id -> id.kind() == TableDefinition.Kind.WHOLE && !id.generated())
          .isPresent()) {
        keys.put(
            new TableSurvey.ColumnName(table.name(), table.primaryKey().get(0)),
            new Sequences.Rise(0, rows));
      }
    }
    new Sequences(survey, catalog).advance(keys);
  }

  /** In a cycle, the first is one whose columns for the missing parents may be null. */
  private String next(Set<String> left) throws SQLException {
    Map<String, Long> waits = new LinkedHashMap<>();
    for (String name : left) {
      long weight = 0;
      for (TableDefinition.ForeignKey key : survey.definition(name).foreignKeys()) {
        boolean waiting = left.contains(key.table()) && !key.table().equals(name);
        weight += !waiting ? 0 : isOptional(name, key) ? 1 : Integer.MAX_VALUE;
      }
      waits.put(name, weight);
    }
    return Collections.min(waits.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private boolean isOptional(String table, TableDefinition.ForeignKey key) throws SQLException {
    Map<String, ColumnType> types = survey.types(table);
    return key.columns().stream().anyMatch(column -> requireNonNull(types.get(column)).nullable());
  }

  private void fill(TableDefinition table, int rows, Rng random, DoubleConsumer progress)
      throws SQLException {
    Map<String, ColumnValues> values = new LinkedHashMap<>();
    for (Map.Entry<String, ColumnType> column : survey.types(table.name()).entrySet()) {
      values.put(
          column.getKey(),
          new ColumnValues(column.getValue(), rules(table, column.getKey(), column.getValue())));
    }
    RowMaker maker = new RowMaker(table, values, parents(table), rows);
    String names =
        maker.columns.stream()
            .map(column -> requireNonNull(table.fields().get(column)).name())
            .collect(joining(", "));
    String insert =
        maker.columns.isEmpty()
            ? "insert into %s (%s) values (default)"
                .formatted(table.name(), table.fields().values().iterator().next().name())
            : "insert into %s (%s) values (%s)"
                .formatted(
                    table.name(), names, StringUtils.repeat("?", ", ", maker.columns.size()));
    connection.inTransaction(
        () -> {
          for (long first = 0; first < rows; first += BATCH) {
            progress.accept((double) first / rows);
            connection.batch(
                insert,
                LongStream.range(first, Math.min(rows, first + BATCH))
                    .mapToObj(number -> maker.row(number, random))
                    .toList());
          }
        });
    for (String form : sql.startingWith("analyze")) {
      connection.execute(form.replace("{table}", table.name()));
    }
  }

  /** The longest keys come first, as a shorter one may follow from them. */
  private List<ParentKeys> parents(TableDefinition table) throws SQLException {
    List<ParentKeys> parents = new ArrayList<>();
    for (TableDefinition.ForeignKey key : table.foreignKeys()) {
      ParentKeys keys = ParentKeys.read(connection, key, survey.definition(key.table()));
      if (keys.size() > 0) {
        parents.add(keys);
      } else if (!isOptional(table.name(), key)) {
        throw new BadValueException(
            "each row needs one of %s, which is empty; add that table to custom.fill, or insert its first rows yourself"
                .formatted(TableNaming.plain(key.table())));
      }
    }
    parents.sort(comparingInt(each -> -each.key().columns().size()));
    return parents;
  }

  /** Where no query tells them, the name of an enum's type may have its labels. */
  private String rules(TableDefinition table, String column, ColumnType type) throws SQLException {
    Syntax syntax = catalog.database().dialect().syntax();
    List<String> rules = new ArrayList<>();
    for (String query : sql.startingWith("rules")) {
      String[] names = {
        syntax.quoted(table.name()),
        syntax.quoted(TableNaming.plain(table.name())),
        syntax.quoted(column)
      };
      String filled =
          StringUtils.replaceEach(
              query, new String[] {"{quoted table}", "{bare table}", "{quoted column}"}, names);
      connection.attempt(
          () ->
              rules.addAll(
                  connection.first(
                      Integer.MAX_VALUE,
                      filled,
                      row -> RuleText.standard(row.getString(1), syntax))));
    }
    return rules.isEmpty() && type.name().startsWith("enum(")
        ? type.name()
        : String.join("\n", rules);
  }

  private BackendException refusal(String table, String why) {
    return catalog.database().refusal(TableNaming.plain(table) + " cannot be filled: " + why);
  }
}
