package dev.headroom.db.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.table.RowSink;
import dev.headroom.db.table.Table;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PostgresDialectIT {
  @Test
  void aBinaryCopyCarriesEveryKindOfValueExactly() throws SQLException {
    Database database = new Database(TestServer.POSTGRESQL.plan().backends().get(0));
    Table table =
        Table.of(
            "copied",
            "n integer, money decimal(18, 2), rate decimal(9, 5) null, word varchar(9), at timestamp");
    Iterator<Consumer<RowSink>> rows =
        List.<Consumer<RowSink>>of(
                row ->
                    row.integer(-70_000)
                        .decimal(-1000, 2)
                        .decimal(5, 5)
                        .text("")
                        .timestamp(LocalDateTime.of(1999, 12, 31, 23, 59, 59)),
                row ->
                    row.integer(0)
                        .decimal(0, 2)
                        .nothing()
                        .text("OE")
                        .timestamp(LocalDateTime.of(2024, 2, 3, 4, 5, 6)),
                row ->
                    row.integer(255)
                        .decimal(1_0000_0000_00L, 2)
                        .decimal(123_45678, 5)
                        .text("x")
                        .timestamp(LocalDateTime.of(2000, 1, 1, 0, 0)))
            .iterator();
    try (DbConnection connection = database.connect()) {
      database.loader().createTable(connection, table, database.backend());
      try {
        database
            .loader()
            .load(
                connection,
                table,
                sink -> {
                  if (!rows.hasNext()) {
                    return false;
                  }
                  rows.next().accept(sink);
                  return true;
                });
        assertThat(
                connection.query(
                    "select concat_ws('|', n, money, rate, word, at) from copied order by n",
                    row -> row.getString(1)))
            .containsExactly(
                "-70000|-10.00|0.00005||1999-12-31 23:59:59",
                "0|0.00|OE|2024-02-03 04:05:06",
                "255|100000000.00|123.45678|x|2000-01-01 00:00:00");
      } finally {
        connection.execute("drop table copied");
      }
    }
  }
}
