package dev.headroom.custom;

import dev.headroom.db.TestServer;
import java.net.URI;
import java.nio.file.Path;
import org.hsqldb.jdbc.JDBCDriver;
import org.junit.jupiter.api.Nested;

class CustomContractTest {
  private abstract static class OnServer extends CustomContract {
    private final TestServer server;
    private final String procedure;

    OnServer(TestServer server, String procedure) {
      this.server = server;
      this.procedure = procedure;
    }

    @Override
    String backend() {
      TestServer.Address address = server.address();
      return "url: '%s', user: '%s', password: '%s'"
          .formatted(address.url(), address.user(), address.password());
    }

    @Override
    String procedure() {
      return procedure;
    }
  }

  private static final String MYSQL_PROCEDURE =
      "create procedure c_add(n int) begin select 1; update c_product set price = price + n; select 2; end;";

  @Nested
  class H2 extends OnServer {
    H2() {
      super(TestServer.H2, null);
    }
  }

  @Nested
  class Postgres extends OnServer {
    Postgres() {
      super(
          TestServer.POSTGRESQL,
          "create procedure c_add(n int) language plpgsql as $$ begin update c_product set price = price + n; end $$;");
    }
  }

  @Nested
  class MariaDb extends OnServer {
    MariaDb() {
      super(TestServer.MARIADB, MYSQL_PROCEDURE);
    }
  }

  @Nested
  class MySql extends OnServer {
    MySql() {
      super(TestServer.MYSQL, MYSQL_PROCEDURE);
    }
  }

  @Nested
  class SqlServer extends OnServer {
    SqlServer() {
      super(
          TestServer.SQLSERVER,
          "create procedure c_add @n int as select 1; update c_product set price = price + @n;\nGO\n");
    }

    @Override
    String call() {
      return "exec c_add :n";
    }

    @Override
    boolean prepares() {
      return false;
    }
  }

  @Nested
  class ThroughADriverJar extends CustomContract {
    @Override
    String backend() {
      return "url: 'jdbc:hsqldb:mem:custom', user: sa, driver: '%s'"
          .formatted(
              Path.of(
                  URI.create(
                      JDBCDriver.class
                          .getProtectionDomain()
                          .getCodeSource()
                          .getLocation()
                          .toString())));
    }

    @Override
    String procedure() {
      return "create procedure c_add(n int) modifies sql data begin atomic update c_product set price = price + n; end;";
    }
  }
}
