package dev.headroom.workload.custom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class CustomContractIT {
  private static final String MYSQL_PROCEDURE =
      "create procedure c_add(n int) begin select 1; update c_product set price = price + n; select 2; end;";

  @Nested
  class Postgres extends ServerContract {
    Postgres() {
      super(
          TestServer.POSTGRESQL,
          "create procedure c_add(n int) language plpgsql as $$ begin update c_product set price = price + n; end $$;");
    }

    @Test
    void aFunctionCountsIfItMayWriteToOtherTables() throws Exception {
      try (DbConnection connection = TestServer.POSTGRESQL.connect()) {
        connection.execute(
            "create table c_mine (a int); create function c_writes() returns void language sql as 'delete from c_mine'; create function c_reads() returns int language sql stable as 'select 1'");
        try {
          String setup =
              "custom.setup=create function c_own() returns int language sql as 'select 1'; create function c_wraps() returns void language sql as 'delete from c_mine'";
          for (String function : List.of("c_writes", "c_wraps", "c_reads", "c_own", "random")) {
            load("sql: select " + function + "()", setup);
            assertThat(dataset.transactionsChangeForeignTables())
                .as(function)
                .isEqualTo(function.startsWith("c_w"));
          }
          use("sql: select 1", "custom.setup=select c_writes()");
          assertThat(dataset.loadChangesForeignObjects()).isTrue();
        } finally {
          connection.execute("drop table c_mine; drop function c_writes, c_reads");
        }
      }
    }

    @Test
    void whatASetupLeavesOpenIsCommitted() throws Exception {
      load(
          "sql: select 1",
          "custom.setup=create table c_product (a int); begin; insert into c_product values (7)");
      assertThat(value("select a from c_product")).isEqualTo("7");
    }

    @Test
    void theLoadOfAnotherSchemaOnThePathIsNotTakenForItsOwn() throws Exception {
      load("sql: select 1");
      Plan plan = TestServer.POSTGRESQL.plan();
      CustomPlan custom =
          (CustomPlan)
              Plans.read(
                      "custom: {setup: select 1, transactions: [{name: t, sql: select 1}]}\nbackends: [{name: a, url: 'jdbc:h2:mem:a'}]",
                      Map.of())
                  .workload();
      Database database = new Database(plan.backends().get(0));
      try (DbConnection connection = database.connect()) {
        connection.execute("create schema c_sas; set search_path = c_sas, public");
        try {
          assertThatThrownBy(new CustomWorkload(custom, 1).on(database, connection)::inspect)
              .hasMessageContaining("the setup of another schema");
        } finally {
          connection.execute("drop schema c_sas");
        }
      }
    }
  }

  @Nested
  class MariaDb extends ServerContract {
    MariaDb() {
      super(TestServer.MARIADB, MYSQL_PROCEDURE);
    }

    @Test
    void aNarrowNumberPassesOnAsItIs() throws Exception {
      load(
          "sql: [select state from c_product, 'update c_product set copy = :state']",
          "custom.setup=create table c_product (state tinyint(1), copy int); insert into c_product values (3, 0)");
      run(1);
      assertThat(value("select copy from c_product")).isEqualTo("3");
    }

    @Test
    void aViewIsDroppedAfterTheTeardownHasBrokenIt() throws Exception {
      String[] scripts = {
        "custom.setup=create table c_product (a int); create view c_view as select a from c_product",
        "custom.teardown=drop table c_product"
      };
      load("sql: select 1", scripts);
      load("sql: select 1", scripts);
      assertThat(value("select count(*) from c_view")).isEqualTo("0");
    }
  }

  @Nested
  class MySql extends ServerContract {
    MySql() {
      super(TestServer.MYSQL, MYSQL_PROCEDURE);
    }
  }

  @Nested
  class SqlServer extends ServerContract {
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
}
