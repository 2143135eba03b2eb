package dev.headroom.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionIT {
  private static Database with(TestServer server, String session) {
    return new Database(server.plan("backends.db.session=" + session).backends().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '^',
      textBlock =
          """
      POSTGRESQL | {work_mem: 65536kB, app.note: "a'; --"} | select current_setting('work_mem') || current_setting('app.note') | 64MBa'; --
      MARIADB | {sort_buffer_size: 524288, lc_time_names: de_DE} | select concat(@@sort_buffer_size, @@lc_time_names) | 524288de_DE
      MYSQL | {sort_buffer_size: 524288, lc_time_names: de_DE} | select concat(@@sort_buffer_size, @@lc_time_names) | 524288de_DE
      SQLSERVER | {lock_timeout: 1234} | select @@lock_timeout | 1234
      """)
  void everyConnectionHasThem(TestServer server, String session, String query, String value)
      throws SQLException {
    Database database = with(server, session);
    try (Pool pool = new Pool(database, false);
        DbConnection pooled = pool.take();
        DbConnection own = database.connect()) {
      pooled.rollback();
      for (DbConnection connection : List.of(pooled, own)) {
        assertThat(connection.<String>first(1, query, row -> row.getString(1)))
            .containsExactly(value);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      POSTGRESQL | {shared_buffers: 1GB} | session.shared_buffers cannot be 1GB
      POSTGRESQL | {transaction_read_only: on} | the server made it off
      MARIADB | {sort_buffer_size: 1} | the server made it 1024
      MARIADB | {sql_mode: x; select 1} | session.sql_mode cannot be
      """)
  void whatTheServerDoesNotKeepIsRefused(TestServer server, String session, String message) {
    assertThatThrownBy(with(server, session)::connect).hasMessageContaining(message);
  }
}
