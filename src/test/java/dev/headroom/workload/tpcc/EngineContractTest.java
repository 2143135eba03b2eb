package dev.headroom.workload.tpcc;

import dev.headroom.config.model.TpccPlan.SqlStyle;
import dev.headroom.db.TestServer;
import org.junit.jupiter.api.Nested;

class EngineContractTest {
  @Nested
  class H2Statements extends EngineContract {
    H2Statements() {
      super(TestServer.H2, SqlStyle.STATEMENTS);
    }
  }

  @Nested
  class PostgresStatements extends EngineContract {
    PostgresStatements() {
      super(TestServer.POSTGRESQL, SqlStyle.STATEMENTS);
    }
  }

  @Nested
  class PostgresProcedures extends EngineContract {
    PostgresProcedures() {
      super(TestServer.POSTGRESQL, SqlStyle.PROCEDURES);
    }
  }

  @Nested
  class SqlServerStatements extends EngineContract {
    SqlServerStatements() {
      super(TestServer.SQLSERVER, SqlStyle.STATEMENTS);
    }
  }

  @Nested
  class SqlServerProcedures extends EngineContract {
    SqlServerProcedures() {
      super(TestServer.SQLSERVER, SqlStyle.PROCEDURES);
    }
  }

  @Nested
  class MariaDbStatements extends EngineContract {
    MariaDbStatements() {
      super(TestServer.MARIADB, SqlStyle.STATEMENTS);
    }
  }

  @Nested
  class MariaDbProcedures extends EngineContract {
    MariaDbProcedures() {
      super(TestServer.MARIADB, SqlStyle.PROCEDURES);
    }
  }

  @Nested
  class MySqlStatements extends EngineContract {
    MySqlStatements() {
      super(TestServer.MYSQL, SqlStyle.STATEMENTS);
    }
  }

  @Nested
  class MySqlProcedures extends EngineContract {
    MySqlProcedures() {
      super(TestServer.MYSQL, SqlStyle.PROCEDURES);
    }
  }
}
