package dev.headroom.db.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.BackendException;
import dev.headroom.db.table.Table;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogTest {
  private static Table table(String name) {
    return Table.of(name, "n integer");
  }

  @Test
  void onlyATableWithTheMarkIsOwnAndAnotherOfItsNameIsRefused() throws SQLException {
    Database database =
        new Database(TestServer.H2.plan("backends.db.url=jdbc:h2:mem:catalog").backends().get(0));
    try (DbConnection connection = database.connect()) {
      Catalog catalog = new Catalog(database, connection);
      database.loader().createTable(connection, table("marked"), database.backend());
      connection.execute("create table theirs (n int)");

      assertThat(catalog.ownAmong(List.of(table("marked"), table("absent"))))
          .containsExactly(table("marked"));
      assertThatThrownBy(() -> catalog.ownAmong(List.of(table("marked"), table("theirs"))))
          .isInstanceOf(BackendException.class)
          .hasMessageContaining("THEIRS");
    }
  }
}
