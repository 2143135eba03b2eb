package dev.headroom.workload.custom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.jvm.Threads;
import dev.headroom.random.Rng;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Sessions;
import dev.headroom.workload.Submission;
import dev.headroom.workload.custom.interpreter.FailureSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a custom workload does on any engine. A subclass names the backend and its procedure. */
abstract class CustomContract {
  private static final String SETUP =
      """
      create table c_product (id int primary key, price decimal(6, 2), label varchar(60));
      create table c_cart (id int primary key, product int references c_product (id), price decimal(6, 2), note varchar(60));
      insert into c_product values (1, 2.50, 'it''s :not; a parameter');
      """;

  @TempDir Path directory;
  private DbConnection connection;
  private Database database;
  private CustomWorkload workload;
  Dataset dataset;

  /** The keys of a backend, in YAML's flow style. */
  abstract String backend();

  /** Creates {@code c_add(n)}, which adds n to every price. */
  abstract String procedure();

  String call() {
    return "call c_add(:n)";
  }

  boolean prepares() {
    return true;
  }

  void use(String transaction, String... overrides) throws IOException {
    Path setup = Files.writeString(directory.resolve("setup.sql"), SETUP);
    Plan plan =
        Plans.read(
            "custom:\n  setup: '%s'\n  transactions:\n  - name: t\n%sbackends: [{name: db, connections: 2, %s}]"
                .formatted(setup, transaction.indent(4), backend()),
            Map.of(),
            overrides);
    database = new Database(plan.backends().get(0));
    connection = connection == null ? database.connect() : connection;
    workload = new CustomWorkload((CustomPlan) plan.workload(), plan.seed());
    dataset = workload.on(database, connection);
  }

  void load(String transaction, String... overrides) throws Exception {
    use(transaction, overrides);
    dataset.load(rows -> {}, (stage, fraction) -> {});
  }

  /** With a script of its own, as on another agent or in another run. */
  List<Reply> run(int times) {
    try (Sessions sessions =
        new Sessions(database, workload.script(database.dialect()), () -> {})) {
      Rng random = Rng.of(1, "test", 0);
      return Stream.generate(
              () -> sessions.all().get(0).execute(new Submission(0, 0, 1, random, false)))
          .limit(times)
          .toList();
    }
  }

  String value(String query) throws SQLException {
    return connection.first(1, query, row -> row.getString(1)).get(0);
  }

  @AfterEach
  void dropAll() throws SQLException {
    if (connection != null) {
      try (DbConnection closing = connection) {
        dataset.drop();
        assertThat(new Catalog(database, closing).hasTable("c_product")).isFalse();
        assertThat(new Catalog(database, closing).hasTable("headroom_custom")).isFalse();
      }
    }
  }

  @Test
  void valuesAreBoundAndPassFromOneStatementToTheNext() throws Exception {
    load(
        """
        params:
          id: sequence(10)
          product: 1
          note: choice('x''); drop table c_cart; --')
        sql:
          - select price * 2 as Twice from c_product where id = :product and label = 'it''s :not; a parameter'
          - insert into c_cart values (:id, :product, :twice, :note) /* :nor this */
        """);
    dataset.prepare();

    assertThat(run(3)).extracting(Reply::failure).containsOnlyNulls();
    assertThat(value("select count(*) from c_cart where price = 5 and id between 10 and 12"))
        .isEqualTo("3");
    assertThat(value("select note from c_cart")).isEqualTo("x'); drop table c_cart; --");
  }

  @Test
  void aSequenceIsUniqueOverAgentsThatRunAtOnce() throws Exception {
    load("params: {id: sequence}\nsql: insert into c_cart (id) values (:id)");
    dataset.prepare();

    List<CompletableFuture<List<Reply>>> agents =
        Stream.generate(() -> CompletableFuture.supplyAsync(() -> run(20), Threads.each("agent")))
            .limit(3)
            .toList();

    agents.forEach(
        agent -> assertThat(agent.join()).extracting(Reply::failure).containsOnlyNulls());
    assertThat(value("select count(*) from c_cart")).isEqualTo("60");
  }

  @Test
  void aMissingRowFailsTheWholeTransactionAndInTheEndTheRun() throws Exception {
    load(
        """
        sql:
          - update c_product set price = 9
          - select id from c_product where id = 2
          - delete from c_cart where product = :id
        """);

    List<Reply> replies = run(FailureSite.TRIES);

    assertThat(replies)
        .allMatch(reply -> reply.failure().message().contains("found no row to take :id from"));
    assertThat(replies.stream().filter(Reply::fatal))
        .containsExactly(replies.get(replies.size() - 1));
    assertThat(value("select count(*) from c_product where price = 9")).isEqualTo("0");
  }

  @Test
  void aStatementThatCanNeverWorkIsFoundWithoutRunningAnyAndIsFatalAtOnce() throws Exception {
    load("sql:\n- delete from c_product\n- select nonsense from c_product");

    if (prepares()) {
      assertThatThrownBy(dataset::review)
          .hasMessageMatching("(?is).*of t at .*yaml:7 cannot be prepared: .*nonsense.*");
    }
    Reply reply = run(1).get(0);

    assertThat(reply.fatal()).isTrue();
    assertThat(reply.failure().message())
        .containsIgnoringCase("nonsense")
        .contains("yaml:7 cannot work");
    assertThat(value("select count(*) from c_product")).isEqualTo("1");
  }

  @Test
  void stepsBranchLoopAndCompute() throws Exception {
    load(
        """
        params:
          ids: list(3, sequence(10))
          twice: :base * 2
          base: 2
        sql:
          - for-each: ids
            do: {sql: 'insert into c_cart (id, product, price) values (:ids, 1, :twice)', rows: 1}
          - {name: in-cart, sql: 'select id, price from c_cart where id in (:ids) order by id', rows: 3..}
          - params: {sum: 0}
          - for-each: in-cart
            do:
              - params: {sum: ':sum + :id + :price / 8'}
              - if: :id = 11 and :in_cart.rows = :ids.rows
                then: {name: drop, sql: 'delete from c_cart where id = :id'}
                else:
                  params: {note: "case when :id = 10 then 'first' else 'last' end"}
          - repeat: :base + 1
            do: update c_cart set price = price + :sum, note = :note where id in (:in_cart.id)
        """);
    dataset.prepare();

    Reply reply = run(1).get(0);

    assertThat(reply.failure()).isNull();
    assertThat(
            value("select count(*) from c_cart where price = 107.5 and note = 'last' and id <> 11"))
        .isEqualTo("2");
    assertThat(reply.statements().calls())
        .extracting(call -> call.statement().name() + " " + call.rows())
        .containsExactly(
            "insert-1 1",
            "insert-1 1",
            "insert-1 1",
            "in-cart 3",
            "drop 1",
            "update-4 2",
            "update-4 2",
            "update-4 2",
            "commit -1");
  }

  @Test
  void aRollbackEndsTheStepsAndIsASuccessThatChangesNothing() throws Exception {
    load("sql:\n- update c_product set price = 9\n- {repeat: 2, do: rollback}\n- select nonsense");

    assertThat(run(1).get(0).outcome()).isEqualTo(Outcome.ROLLED_BACK);
    assertThat(value("select price from c_product")).isEqualTo("2.50");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {sql: update c_product set price = 9, rows: 2}                                | too few rows
          [update c_product set price = 9, {sql: select id from c_product, rows: 0}]    | too many rows
          [update c_product set price = 9, {if: 1 / 0, then: select 1}]                 | yaml:5 failed, as it divides by zero
          [update c_product set price = 9, {repeat: 200, do: {repeat: 200, do: {pause: 0s}}}] | past 10,000 rounds
          [update c_product set price = 9, {pause: 1h}]                                 | timed out
          """)
  void aStepThatFailsUndoesTheTransaction(String steps, String message) throws Exception {
    load(
        "sql: " + steps,
        "cutoff.limit=10ms",
        "backends.db.timeout=" + (steps.contains("1h") ? "1s" : "30s"));

    assertThat(run(1).get(0).failure().message()).contains(message);
    assertThat(value("select price from c_product")).isEqualTo("2.50");
  }

  @Test
  void keysComeFromOneRowOfAQuery() throws Exception {
    load(
        """
        params:
          id: sequence
          key: query(select id, price, label from c_product)
          price: query(select id, price, label from c_product)
          label: query(select id, price, label from c_product)
        sql: insert into c_cart values (:id, :key, :price, :label)
        """);
    connection.execute("insert into c_product values (700, null, 'other')");
    dataset.prepare();
    workload = workload.withKeys(dataset.sampleKeys());

    assertThat(run(30)).extracting(Reply::failure).containsOnlyNulls();
    assertThat(value("select count(distinct product) from c_cart")).isEqualTo("2");
    assertThat(
            value(
                "select count(*) from c_cart c join c_product p on p.id = c.product and p.label = c.note and coalesce(p.price, 0) = coalesce(c.price, 0)"))
        .isEqualTo("30");
  }

  @Test
  void aQueryThatFindsNoKeyIsRefused() throws Exception {
    load("params:\n  id: query(select id from c_cart)\nsql: delete from c_cart where id = :id");

    assertThatThrownBy(dataset::sampleKeys).hasMessageContaining("yaml:6 finds no row");
  }

  @Test
  void proceduresCanBeCalled() throws Exception {
    assumeTrue(procedure() != null, "its procedures are not SQL");
    Path file = Files.writeString(directory.resolve("procedure.sql"), procedure());
    load(
        "params: {n: 2}\nsql:\n- " + call() + "\n- '{call c_add(:n)}'",
        "custom.setup=['" + directory.resolve("setup.sql") + "', '" + file + "']",
        "custom.teardown=drop procedure c_add");
    dataset.prepare();

    assertThat(run(1).get(0).failure()).isNull();
    assertThat(value("select price from c_product")).isEqualTo("6.50");
  }

  @Test
  void aLoadIsKnownAgainAndOneThatFailedIsRepaired() throws Exception {
    use("sql: select 1", "custom.setup=['create table c_product (a int)', nonsense]");
    assertThatThrownBy(() -> dataset.load(rows -> {}, (stage, fraction) -> {}))
        .hasMessageContaining("the setup failed at --set custom.setup");
    use("sql: select 1");
    assertThat(dataset.inspect().state()).isEqualTo(Dataset.State.UNFINISHED);

    load("sql: select 1");
    assertThat(dataset.inspect().state()).isEqualTo(Dataset.State.COMPLETE);

    use("sql: select 1", "custom.setup=create table c_other (a int)");
    assertThat(dataset.inspect().state()).isEqualTo(Dataset.State.DIFFERENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | select replace(a, 1, 2) from c_mine for update
          false | update c_cart set price = (select max(a) from c_mine), note = 1
          false | insert into c_cart select * from c_mine on duplicate key update id = 1
          false | insert into c_cart values (1) on conflict (id) do update set id = 2
          false | merge into c_cart using c_mine on id = a when matched then update set id = 1
          false | delete from c_cart where id in (select a from c_mine, c_product)
          false | truncate table c_cart
          true  | insert c_mine values (1)
          true  | with gone as (delete from c_mine returning a) select * from gone
          true  | update c_cart join c_mine on id = a set a = 1
          true  | delete c_cart, c_mine from c_cart join c_mine
          true  | merge into c_mine using c_cart on id = a when matched then delete
          true  | truncate c_cart, c_mine
          true  | select * into c_copy from c_cart
          true  | alter table c_mine add b int
          true  | call c_unknown(1)
          true  | do 1
          true  | drop all objects
          """)
  void knowsWhetherItsTransactionsChangeOtherTables(boolean changes, String sql) throws Exception {
    use("sql: " + sql);
    connection.execute("create table c_mine (a int)");
    try {
      assertThat(dataset.transactionsChangeForeignTables()).isEqualTo(changes);
    } finally {
      connection.execute("drop table c_mine");
    }
  }

  @Test
  void aLoadedTableIsItsOwnToChange() throws Exception {
    load("sql: delete from c_cart", "custom.teardown=drop table c_cart");

    assertThat(dataset.transactionsChangeForeignTables()).isFalse();
    assertThat(dataset.loadChangesForeignObjects()).isFalse();
  }

  @Test
  void aTableThatHasReplacedOneOfTheSetupsIsNotDropped() throws Exception {
    load("sql: select 1", "custom.setup=create table c_mine (a int)");
    connection.execute("drop table c_mine");
    connection.execute("create table c_mine (a int)");
    try {
      assertThatThrownBy(dataset::drop).hasMessageContaining("table c_mine");
    } finally {
      connection.execute("drop table c_mine");
    }
  }

  @Test
  void anErrorInASetupQuotesNoPassword() throws Exception {
    use("sql: select 1", "custom.setup=create user c_app identifed by 'hunter2'");
    assertThatThrownBy(() -> dataset.load(rows -> {}, (stage, fraction) -> {}))
        .hasMessageContaining("the setup failed at")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void aTableThatHeadroomDidNotCreateIsLeftAlone() throws Exception {
    use(
        "sql: select 1",
        "custom.setup=['drop table c_mine', 'create table c_mine (a int)']",
        "custom.teardown=drop table c_mine");
    connection.execute("create table c_mine (a int)");
    connection.execute("insert into c_mine values (7)");
    try {
      assertThatThrownBy(() -> dataset.load(rows -> {}, (stage, fraction) -> {}))
          .hasMessageContaining("table c_mine, which Headroom did not create");
      assertThatThrownBy(dataset::drop).hasMessageContaining("did not create");
      assertThat(value("select a from c_mine")).isEqualTo("7");
    } finally {
      connection.execute("drop table c_mine");
    }
  }
}
