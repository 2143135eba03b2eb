package dev.headroom.db.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.JDBCType;
import org.junit.jupiter.api.Test;

class ColumnTest {
  @Test
  void readsSizesScalesAndNullsOverSeveralLines() {
    assertThat(
            Column.listOf(
                "id integer, price decimal(6, 2) null,\nname char(24), at timestamp null"))
        .containsExactly(
            new Column("id", JDBCType.INTEGER, 0, 0, false),
            new Column("price", JDBCType.DECIMAL, 6, 2, true),
            new Column("name", JDBCType.CHAR, 24, 0, false),
            new Column("at", JDBCType.TIMESTAMP, 0, 0, true));
  }
}
