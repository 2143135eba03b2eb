package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.custom.CsvColumn;
import dev.headroom.sql.Untyped;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;

/** A cell whose form depends on the type of the parameter that it is bound to. */
record CsvCell(String name, CsvColumn column, int row) {
  private static final Set<Integer> NUMBERS =
      Set.of(
          Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.NUMERIC,
          Types.DECIMAL,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE);
  private static final Set<Integer> DATES =
      Set.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE);

  /** Stands for the type of a parameter where the server does not tell it. */
  static final int UNKNOWN = Types.DISTINCT;

  Untyped asWritten() {
    return new Untyped(column.written().get(row));
  }

  /** {@code type} is one of {@link Types}. */
  Untyped as(int type) throws SQLException {
    if (column.kind() == CsvColumn.Kind.AMBIGUOUS_NUMBERS && NUMBERS.contains(type)) {
      throw Attempt.mistake(
          "the numbers in the CSV column %s can be read in two ways; say which, as in csv(FILE, %s, decimal-comma) or decimal-point"
              .formatted(name, name));
    }
    boolean plain =
        type == UNKNOWN
            ? column.preferPlain()
            : (column.kind() == CsvColumn.Kind.DATES ? DATES : NUMBERS).contains(type);
    return plain ? new Untyped(column.plain().get(row)) : asWritten();
  }
}
