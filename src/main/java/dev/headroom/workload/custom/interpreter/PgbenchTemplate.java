package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.expr.Values;
import dev.headroom.sql.PgbenchScanner;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Untyped;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A statement of a pgbench script, with the places of its variables. Running it only queues it. */
final class PgbenchTemplate implements Action {
  final Statement statement;
  final List<String> variables;
  private final String jdbc;
  private final List<String> pieces;
  private final List<String> written;
  private final boolean prepared;

  PgbenchTemplate(Sql sql, CustomPlan.Transaction plan, Syntax syntax) {
    this.statement = Statement.whole(sql.text(), syntax);
    this.prepared = plan.prepared();
    this.jdbc = statement.jdbc();
    String text = statement.text();
    this.pieces = List.of(PgbenchScanner.VARIABLE.split(text, -1));
    this.written =
        prepared
            ? statement.parameters().stream().map(Statement.Parameter::written).toList()
            : PgbenchScanner.VARIABLE.matcher(text).results().map(found -> found.group(1)).toList();
    this.variables = written.stream().map(plan::variable).toList();
  }

  @Override
  public void run(Attempt attempt) throws SQLException {
    attempt.script.queued.add(fill(attempt.values));
  }

  PgbenchSession.Message fill(Map<String, @Nullable Object> values) throws SQLException {
    return prepared ? bind(values) : paste(values);
  }

  /** What is no variable stays as it is, like the minutes in 'HH24:MI'. */
  private PgbenchSession.Message paste(Map<String, @Nullable Object> values) {
    StringBuilder sql = new StringBuilder(pieces.get(0));
    for (int index = 0; index < variables.size(); index++) {
      String name = variables.get(index);
      sql.append(values.containsKey(name) ? text(values.get(name)) : ":" + written.get(index))
          .append(pieces.get(index + 1));
    }
    return new PgbenchSession.Message(statement, sql.toString(), null);
  }

  private PgbenchSession.Message bind(Map<String, @Nullable Object> values) throws SQLException {
    List<@Nullable Object> parameters = new ArrayList<>();
    for (String name : variables) {
      if (!values.containsKey(name)) {
        throw Attempt.mistake(":" + name + " has not been set");
      }
      Object value = values.get(name);
      parameters.add(value == null ? null : new Untyped(text(value)));
    }
    return new PgbenchSession.Message(statement, jdbc, parameters);
  }

  private static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(PgbenchTemplate::text).collect(Collectors.joining(", "));
    }
    if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    return Values.text(value instanceof CsvCell cell ? cell.asWritten() : value);
  }
}
