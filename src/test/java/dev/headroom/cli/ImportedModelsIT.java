package dev.headroom.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.FormatMethod;
import dev.headroom.importer.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code import --url} on real servers, and {@code verify} and {@code run} on what it writes. */
class ImportedModelsIT extends OwnServers {
  private static final String[] SHORT = {
    "--shared",
    "--set",
    "backends.0.connections=3",
    "--set",
    "ramp={rates: [150], warmup: 0s, measure: 3s, max-measure: 3s, resolution: none}",
    "--set",
    "cutoff.limit=20s"
  };

  /** Sends an application's statements to the server, and keeps them for its log. */
  private static final class Client {
    final Logs.App app;
    final Statement server;

    Client(Logs.App app, Statement server) {
      this.app = app;
      this.server = server;
    }

    /** Gives the first column of the first row, or else how many rows it changed. */
    @FormatMethod
    long send(String sql, Object... values) {
      String text = sql.formatted(values);
      app.send(text);
      return Failable.get(
          () ->
              !server.execute(text)
                  ? server.getUpdateCount()
                  : server.getResultSet().next() ? server.getResultSet().getLong(1) : 0);
    }

    int any(int count) {
      return app.random.nextInt(1, count + 1);
    }
  }

  private static Path imported(String server, int transactions, Consumer<Client> each)
      throws Exception {
    Path home = Files.createTempDirectory(directory, "import");
    try (Connection connection = DriverManager.getConnection(url(server))) {
      Statement statement = connection.createStatement();
      Logs.App app =
          new Logs.App(37, transactions, next -> each.accept(new Client(next, statement)));
      Files.writeString(
          home.resolve("log"), (server.equals("postgres") ? Logs.STDERR : Logs.GENERAL).of(app));
    }
    Cli.run("import", home.resolve("log"), "--url", url(server), "--out", home.resolve("shop.yaml"))
        .expect(0);
    return home.resolve("shop.yaml");
  }

  private static JsonNode run(Path workload, int exit) throws IOException {
    Path out = Files.createTempDirectory(directory, "run").resolve("out");
    Cli.run(Stream.concat(Stream.of("run", workload, "--out", out), Stream.of(SHORT)).toArray())
        .expect(exit);
    return new ShortRun(workload, out).backend();
  }

  private static void createShop(String server) throws SQLException {
    boolean postgres = server.equals("postgres");
    String id = postgres ? "id serial primary key" : "id int auto_increment primary key";
    String numbers = series(server, 400);
    sql(
        server,
        "create table customers (%s, email varchar(40) not null unique, tier varchar(12), passport int)"
            .formatted(id),
        "insert into customers (email, tier, passport) select concat('zora', seq, '@secret.test'), case when seq < 390 then 'Bronzite' else 'Platinoid' end, 48151000 + seq from "
            + numbers,
        "create table orders (%s, customer_id int not null, code varchar(20) not null unique, version int default 0, foreign key (customer_id) references customers (id))"
            .formatted(id),
        "insert into orders (customer_id, code) select seq, concat('old', seq) from " + numbers,
        postgres ? "analyze" : "alter table orders auto_increment = 401",
        "create table order_lines (%s, order_id int not null, item int not null, unique (order_id, item), foreign key (order_id) references orders (id))"
            .formatted(id),
        "create table visits (customer_id int primary key, n int, foreign key (customer_id) references customers (id))",
        "create table tokens (token varchar(32) primary key, customer_id int)",
        "create table unused (%s, code varchar(20))".formatted(id));
  }

  private static void shop(String server, Client client) {
    int customer = client.any(400);
    int number = client.app.number;
    switch (number % 5) {
      case 0 -> {
        client.send("begin");
        long id =
            client.send(
                "select id from customers where upper(email) = upper('zora%s@secret.test')",
                customer);
        client.send(
            "insert into orders (customer_id, code) values (%s, '%s')%s",
            id, 500_000 + number, server.equals("postgres") ? " returning id" : "");
        for (int line = client.any(3); line > 0; line--) {
          client.send(
              "insert into order_lines (order_id, item) values (%s, %s)",
              401 + number / 5, 100 * line + client.any(99));
        }
        client.send("commit");
      }
      case 1 -> {
        client.send("begin");
        if (client.send("update visits set n = n + 1 where customer_id = %s", customer) == 0) {
          client.send("insert into visits (customer_id, n) values (%s, 1)", customer);
        }
        client.send("commit");
      }
      case 2 -> {
        client.send(
            "insert into tokens (token, customer_id) values ('tok%sen', %s)", number, customer);
        client.send("delete from tokens where token = 'tok%sen'", number - 50);
      }
      case 3 -> {
        client.send("select id from customers where tier = 'Platinoid'");
        client.send("select id from customers where passport = %s", 48_151_000 + client.any(1_600));
        client.send("select id from unused where code = 'c%sz'", customer);
      }
      default -> {
        client.send("select id from customers where email like '%%ra%s%%'", 10 + client.any(20));
        client.send(
            "select id from order_lines where order_id = %s",
            401 + client.app.random.nextInt(1 + number / 5));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aShopRunsTwiceWithNoEditAndIsLikeItsLog(String server) throws Exception {
    createShop(server);
    Path workload = imported(server, 1_500, client -> shop(server, client));
    String rows =
        "select concat(count(*), ' ', sum(id)) from orders union all select concat(count(*)) from tokens";
    List<String> before = sql(server, rows);

    assertThat(Cli.run("verify", workload, "--shared").expect(0).out())
        .contains("no problem", "is close");
    assertThat(sql(server, rows)).isEqualTo(before);

    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(workload.getParent())) {
      files
          .filter(file -> file.toString().matches(".*\\.(yaml|sql|csv)"))
          .forEach(file -> all.append(Failable.get(() -> Files.readString(file))));
    }
    assertThat(all)
        .contains("into: {customer_id: id}", "take(new_tokens)")
        .doesNotContainIgnoringCase("zora", "Platinoid", "Bronzite", "4815", "secret");
    JsonNode first = run(workload, 0);
    assertThat(
            Stream.of("rowsRead", "rowsWritten", "hits")
                .map(figure -> first.get("fidelity").get(figure).asDouble()))
        .allMatch(ratio -> ratio > 0.8 && ratio < 1.25);
    assertThat(first.get("findings").findValuesAsText("code"))
        .contains("like-log")
        .doesNotContain("no-rows", "empty-transactions");
    assertThat(first.get("headroom").isNull()).isFalse();
    for (JsonNode backend : List.of(first, run(workload, 0))) {
      assertThat(backend.get("steps").findValues("failed"))
          .isNotEmpty()
          .allMatch(failed -> failed.asInt() == 0);
    }
    assertThat(
            sql(
                server,
                "select count(*) from orders where id not in (select order_id from order_lines)"))
        .containsExactly("400");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          tier = 'absent%s'                           | key(all_tiers)  | rows found
          email like '%%ra%s%%'                       | key(all_emails) | rows found
          upper(email) = upper('zora%s@secret.test')  | text(18)        | hits
          """)
  void aWrongGeneratorGivesNoTimesTodaysLoad(String condition, String wrong, String figure)
      throws Exception {
    createShop("postgres");
    Path workload =
        imported(
            "postgres",
            300,
            client ->
                client.send(
                    "select id from customers where %s", condition.formatted(10 + client.any(20))));
    Cli.run("verify", workload, "--shared").expect(0);
    String text =
        Files.readString(workload)
            .replaceFirst("(params:\n +\\w+: ).*", "$1" + wrong)
            .replaceFirst(
                "(  keys:\n(    .*\n)*)?  imported:",
                "  keys: {all_tiers: select tier from customers, all_emails: select email from customers}\n  imported:");
    Files.writeString(workload, text);

    assertThat(Cli.run("verify", workload, "--shared").expect(1).out())
        .contains("too far", "times the " + figure);
    if (figure.equals("hits")) {
      JsonNode backend = run(workload, 0);
      assertThat(backend.get("findings").findValuesAsText("code")).contains("unlike-log");
      assertThat(backend.get("headroom").isNull()).isTrue();
    }
  }

  @Test
  void aNewIndexIsNoFaultOfTheModel() throws Exception {
    createShop("postgres");
    Path workload =
        imported(
            "postgres",
            200,
            client ->
                client.send(
                    "select id from customers where passport = %s", 48_151_000 + client.any(400)));
    sql("postgres", "create index on customers (passport)", "analyze");

    assertThat(Cli.run("verify", workload, "--shared").expect(0).out())
        .containsPattern(" - +1.00 +- +- +1.00 +all");
  }

  @Test
  void anOptimisticLockAndRowsOfAnyLengthWork() throws Exception {
    createShop("postgres");
    Path workload =
        imported(
            "postgres",
            300,
            client -> {
              int order = client.any(30);
              client.send("begin");
              long version = client.send("select version from orders where id = %s", order);
              client.send(
                  "update orders set code = 'old%s', version = %s where id = %s and version = %s",
                  order, version + 1, order, version);
              String rows =
                  IntStream.range(0, client.any(4))
                      .mapToObj(
                          row ->
                              "('t%s-%s', %s)".formatted(client.app.number, row, client.any(400)))
                      .collect(joining(", "));
              client.send("insert into tokens (token, customer_id) values %s", rows);
              client.send("commit");
            });

    long committed = run(workload, 0).at("/steps/0/committed").asLong();

    assertThat(workload).content().containsOnlyOnce("weight:");
    assertThat(Long.parseLong(sql("postgres", "select sum(version) - 300 from orders").get(0)))
        .isGreaterThan(committed * 9 / 10);
    assertThat(sql("postgres", "select count(*) from orders where code <> 'old' || id"))
        .containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aModelStillRunsWhenEveryParentHasItsChild(String server) throws Exception {
    createShop(server);
    sql(server, "insert into visits select id, 1 from customers where id < 200");
    Path workload =
        imported(
            server,
            150,
            client -> {
              int customer = client.any(400);
              client.send("begin");
              client.send("select n from visits where customer_id = %s", customer);
              client.send(
                  "insert into orders (customer_id, code) values (%s, '%s')",
                  customer, 500_000 + client.app.number);
              client.send("commit");
            });
    assertThat(workload).content().contains("customers_without_visits");
    sql(server, "delete from visits", "insert into visits select id, 1 from customers");

    assertThat(run(workload, 0).get("steps").findValues("failed"))
        .allMatch(failed -> failed.asInt() == 0);
  }

  @Test
  void anEmptyQueueRunsAndATableWithoutTransactionsHidesNoFault() throws Exception {
    createShop("mariadb");
    sql(
        "mariadb",
        "create table jobs (id int auto_increment primary key, kind varbinary(30) not null, args json not null)",
        "create table plain (n int) engine = myisam");
    Path workload =
        imported(
            "mariadb",
            200,
            client -> {
              client.send("begin");
              client.send(
                  "insert into jobs (kind, args) values ('mailDora', '{\"to\": %s}')",
                  client.any(400));
              client.send("insert into plain (n) values (1)");
              client.send(
                  "select id from customers where email = 'zora%s@secret.test'", client.any(400));
              client.send("commit");
              client.send("delete from jobs where kind = 'mailDora'");
            });

    assertThat(Cli.run("verify", workload, "--shared").expect(0).out())
        .contains("was not sent", "is close");
    assertThat(run(workload, 0).get("steps").findValues("failed"))
        .allMatch(failed -> failed.asInt() == 0);
    assertThat(Long.parseLong(sql("mariadb", "select count(*) from jobs").get(0))).isLessThan(30);

    Files.writeString(
        workload, Files.readString(workload).replaceFirst("email: .*", "email: text(9)"));
    assertThat(Cli.run("verify", workload, "--shared").expect(1).out()).contains("too far");
  }

  @Test
  void aTreeOfPagesKeepsItsRangesItsIdsInTextAndItsOwners() throws Exception {
    createShop("postgres");
    sql(
        "postgres",
        "create table pages (id serial primary key, path text collate \"C\" unique, owner_id int references customers)",
        "insert into pages (path) select 'P' || lpad(g::text, 4, '0') from generate_series(1, 300) g",
        "create table links (id serial primary key, object_id varchar(20))",
        "insert into links (object_id) select g from generate_series(1, 600) g");
    Path workload =
        imported(
            "postgres",
            200,
            client -> {
              client.send("select id from pages where path between 'P010' and 'P014Z'");
              long page =
                  client.send(
                      "insert into pages (path) values ('Q%s') returning id", client.app.number);
              client.send("update pages set owner_id = %s where id = %s", client.any(400), page);
              client.send("begin");
              client.send("select id from links where object_id = '%s'", page);
              client.send("select id from pages where id = %s", page);
              client.send("commit");
            });

    Cli.run("verify", workload, "--shared").expect(0);
    assertThat(workload)
        .content()
        .contains("key(pages_path, 99)", "key(pages_path, 149)", "set owner_id = :owner_id")
        .contains("quoted(key(new_pages))");
  }

  @Test
  void importChangesNothingEvenIfAReadWould() throws Exception {
    sql(
        "postgres",
        "create table calls (n int)",
        "create function noted() returns int language sql as 'insert into calls values (1) returning n'");

    imported("postgres", 20, client -> client.send("select noted()"));

    assertThat(sql("postgres", "select count(*) from calls")).containsExactly("20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          postgres | queryid;calls;rows;query             | 1;%1$s;%1$s;SELECT email FROM customers WHERE id = $1 LIMIT $2 | 2;%1$s;%1$s;"INSERT INTO orders (customer_id, code) VALUES ($1, $2)" | 3;9;9;DELETE FROM unused
          mariadb  | DIGEST;COUNT_STAR;DIGEST_TEXT        | a;%1$s;SELECT COUNT ( * ) FROM `customers` WHERE `customers` . `id` IN (...) | b;%1$s;INSERT INTO `orders` ( `customer_id` , `code` ) VALUES (...) | c;9;DELETE FROM `unused`
          """)
  void twoExportsOfStatisticsGiveARoughModel(
      String server, String header, String read, String write, String old) throws Exception {
    createShop(server);
    Path home = Files.createTempDirectory(directory, "statistics");
    Path first =
        Files.write(
            home.resolve("1.csv"), List.of(header, read.formatted(100), write.formatted(100), old));
    Path second =
        Files.write(
            home.resolve("2.csv"),
            List.of("An export", "", header, read.formatted(1_000), write.formatted(200), old));
    Path workload = home.resolve("w.yaml");

    assertThat(Cli.run("import", first, second, "--out", workload).expect(2).err())
        .contains("add --url");
    assertThat(
            Cli.run("import", second, first, "--url", url(server), "--out", workload)
                .expect(0)
                .out())
        .contains("90%  ", "2 types", "rough");

    JsonNode backend = run(workload, 0);
    assertThat(backend.get("findings").findValuesAsText("code")).contains("rough-model");
    assertThat(backend.get("steps").findValues("failed")).allMatch(failed -> failed.asInt() == 0);
    assertThat(Long.parseLong(sql(server, "select count(*) from orders").get(0)))
        .isGreaterThan(400);
  }

  @Test
  void anotherDatabaseIsRefused() throws Exception {
    Path log =
        Files.writeString(
            directory.resolve("other.log"), Logs.STDERR.of(new Logs.App(1, 50, Logs::shop)));
    Path out = directory.resolve("other.yaml");

    assertThat(Cli.run("import", log, "--url", url("postgres"), "--out", out).expect(2).err())
        .contains("lacks 3 of the log's 3 tables");
    assertThat(Cli.run("import", log, "--url", url("mariadb"), "--out", out).expect(2).err())
        .contains("name a copy of the logged database");
    sql(
        "postgres",
        "create table products (id int)",
        "create table orders (id int)",
        "create table lines (id int)");
    assertThat(Cli.run("import", log, "--url", url("postgres"), "--out", out).expect(2).err())
        .contains("have no rows");
    assertThat(out).doesNotExist();
  }
}
