package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code grow} and {@code fill} on real servers. */
class GrowIT extends OwnServers {
  private static final String PING = "transactions: [{name: ping, sql: select 1}]";

  private static String uuid(String server) {
    return isMysql(server) ? "char(36)" : "uuid";
  }

  /**
   * A shop with a cycle, a tree, keys of several types, a trigger, and a link without a foreign
   * key.
   */
  private static void createShop(String server) throws SQLException {
    boolean postgres = server.equals("postgres");
    String id = postgres ? "id serial primary key" : "id int auto_increment primary key";
    sql(
        server,
        "create table country (" + id + ", name varchar(20) unique)",
        "create table customer ("
            + id
            + ", email varchar(40) not null unique check (email like '%@%'), token "
            + uuid(server)
            + " unique, code char(32) unique,"
            + " country_id int not null references country (id), sponsor int references customer (id), last_order int,"
            + " shout varchar(40) generated always as (upper(email)) stored)",
        "create table orders ("
            + id
            + ", customer int not null references customer (id), total decimal(8, 2))",
        "alter table customer add foreign key (last_order) references orders (id)",
        "create table line (order_id int not null references orders (id), n smallint not null, primary key (order_id, n))",
        "create table note (" + id + ", customer_id int, author_id int)",
        "create table audit (what int)",
        isMysql(server) ? "do 1" : "create sequence mapper start with 700",
        "insert into country (name) select concat('c', seq) from " + series(server, 5),
        "insert into customer (email, token, code, country_id) select concat('u', seq, '@x'), "
            + (postgres ? "gen_random_uuid()" : "uuid()")
            + ", "
            + digest(server)
            + ", 1 + mod(seq, 5) from "
            + series(server, 200),
        "update customer set sponsor = id + 1 where id < 100",
        "insert into orders (customer, total) select 1 + mod(seq * seq, 150), seq from "
            + series(server, 600),
        "update customer set last_order = id * 3",
        "insert into line select id, seq from orders, "
            + series(server, 3)
            + " where seq <= 1 + mod(id, 3)",
        "insert into note (customer_id, author_id) select mod(seq, 40), 1 + mod(seq, 7) from "
            + series(server, 300),
        postgres
            ? "create function audit() returns trigger language plpgsql as $$ begin insert into audit values (new.n); return new; end $$;"
                + " create trigger audit after insert on line for each row execute function audit()"
            : "create trigger audit after insert on line for each row insert into audit values (new.n + length('it''s'))");
  }

  private static Path workload(String server, String custom, String rest) throws IOException {
    return Files.writeString(
        Files.createTempDirectory(directory, "grow").resolve("w.yaml"),
        """
        ramp: {rates: [200], warmup: 0s, measure: 2s, max-measure: 2s, resolution: none}
        cutoff: {limit: 20s}
        custom: {%s}
        backends: [{name: copy, url: '%s', shared: true, connections: 2}]
        %s
        """
            .formatted(custom, url(server), rest));
  }

  @Test
  void aDatabaseThatAnEarlierReleaseHasGrownKeepsItsFactor() throws Exception {
    sql("postgres", Files.readString(Path.of("src/test/resources/released/1.2/loads/grown.sql")));
    Path workload = workload("postgres", PING, "");
    Path out = workload.resolveSibling("out");
    Cli.run("run", workload, "--out", out).expect(0);
    assertThat(new ShortRun(workload, out).backend().at("/timesTheData").asInt()).isEqualTo(3);
  }

  private static String grow(Path workload, int times, String... options) {
    return Cli.run(
            Stream.concat(Stream.of("grow", workload, "--times", times), Stream.of(options))
                .toArray())
        .expect(0)
        .out()
        .replaceAll("\\s+", " ");
  }

  private static long number(String server, String query) throws SQLException {
    return Long.parseLong(sql(server, query).get(0));
  }

  private static List<Long> counts(String server, String... tables) throws SQLException {
    List<Long> counts = new ArrayList<>();
    for (String table : tables) {
      counts.add(number(server, "select count(*) from " + table));
    }
    return counts;
  }

  /** For each number of children, how many parents have it; times a factor. */
  private static List<String> children(String server, String child, String column, int factor)
      throws SQLException {
    return sql(
        server,
        "select concat(n, ': ', count(*) * %3$s) from (select count(*) as n from %1$s where %2$s > 0 group by %2$s) c group by n order by n"
            .formatted(child, column, factor));
  }

  private static List<String> triggers(String server) throws SQLException {
    return sql(
        server,
        server.equals("postgres")
            ? "select concat(tgname, tgenabled) from pg_trigger where not tgisinternal"
            : "select concat_ws(' ', trigger_name, action_statement, sql_mode, definer, character_set_client, collation_connection)"
                + " from information_schema.triggers where trigger_schema = database()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void eachNewCustomerIsLikeAnOldOne(String server) throws Exception {
    createShop(server);
    Path workload = workload(server, PING, "");
    List<List<String>> wanted =
        List.of(
            children(server, "orders", "customer", 3),
            children(server, "line", "order_id", 3),
            children(server, "note", "customer_id", 3));
    List<String> triggers = triggers(server);

    assertThat(grow(workload, 3, "--plan"))
        .contains(
            "lookup tables: country",
            "note(customer_id) -> customer",
            "note(author_id)",
            "It needs about");
    assertThat(counts(server, "customer")).containsExactly(200L);
    assertThat(grow(workload, 3))
        .contains("copy has 3 times the data: 4,600 rows were added to 4 tables");

    assertThat(counts(server, "country", "customer", "orders", "line", "note", "audit"))
        .containsExactly(5L, 600L, 1800L, 3600L, 900L, 0L);
    assertThat(
            List.of(
                children(server, "orders", "customer", 1),
                children(server, "line", "order_id", 1),
                children(server, "note", "customer_id", 1)))
        .isEqualTo(wanted);
    assertThat(
            counts(
                server,
                "customer c join orders o on o.id = c.last_order and (o.id - 1) / 600 >= 2 and c.id > 400",
                "customer where sponsor = id + 1",
                "customer where length(code) = 32",
                "note where customer_id = 0"))
        .containsExactly(200L, 297L, 600L, 21L);
    assertThat(triggers(server)).isEqualTo(triggers);
    sql(server, "insert into orders (customer) values (600)", "insert into line values (1801, 1)");
    assertThat(counts(server, "audit")).containsExactly(1L);
    if (!isMysql(server)) {
      assertThat(
              number(
                  server,
                  server.equals("postgres")
                      ? "select nextval('mapper')"
                      : "select nextval(mapper)"))
          .isGreaterThan(1800);
    }

    assertThat(grow(workload, 3)).contains("3 times the data already");
    assertThat(Cli.run("grow", workload, "--times", 4).expect(2).err())
        .contains("multiple of that, such as 6");
    assertThat(grow(workload, 6)).contains("copy has 6 times the data");
    assertThat(counts(server, "country", "customer")).containsExactly(5L, 1200L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void theUserSetsFactorsAndLinksAndATableThatCannotGrowIsNamed(String server) throws Exception {
    createShop(server);
    sql(
        server,
        "create table ticket (id smallint primary key)",
        "insert into ticket select seq from " + series(server, 20000),
        "create table seat (id int primary key check (id <= 2000))",
        "insert into seat select seq from " + series(server, 2000));
    Path workload =
        workload(
            server,
            PING,
            "grow: {tables: {Note: 4, country: 2}, links: 'NOTE(author_id) -> customer'}");

    assertThat(grow(workload, 2))
        .contains(
            "the type of ticket.id has no room",
            "seat: the server refused the copies",
            "2 times the data, except in seat, ticket");

    assertThat(counts(server, "country", "note", "ticket", "seat", "note where author_id > 200"))
        .containsExactly(10L, 1200L, 20_000L, 2000L, 600L);
    assertThat(
            Cli.run("run", workload, "--out", workload.resolveSibling("out"))
                .out()
                .replaceAll("\\s+", " "))
        .contains("With 2 times the data", "but not in seat, ticket");
    assertThat(
            Cli.run("grow", workload, "--times", 4, "--set", "grow.tables.ordrs=1").expect(2).err())
        .contains("did you mean orders?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aSchemaWithoutForeignKeysGrowsAsItsApplicationReadsIt(String server) throws Exception {
    String id = "id int primary key, ";
    sql(
        server,
        "create table users (" + id + "login varchar(30), phone varchar(30))",
        "create table versions (" + id + "user_id int)",
        "create table wiki_versions (" + id + "user_id int)",
        "create table terms (" + id + "name varchar(20))",
        "create table term_kinds (" + id + "term_id int, kind varchar(20), n int)",
        "create table schema_migrations (version varchar(20) primary key)",
        "create table issues ("
            + id
            + "author_id int, fixed_version_id int, parent_id int, lft int, rgt int)",
        "create table comments (" + id + "about_type varchar(20), about_id int)",
        "insert into users select seq, concat('u', seq), concat(seq) from " + series(server, 8),
        "insert into versions select seq, 1 from " + series(server, 9),
        "insert into wiki_versions select seq, 1 from " + series(server, 30),
        "insert into terms select seq, 't' from " + series(server, 60),
        "insert into term_kinds select seq, seq, 'tag', 0 from " + series(server, 60),
        "insert into schema_migrations select concat(seq) from " + series(server, 400),
        "insert into issues select seq, 1 + mod(seq, 8), 1 + mod(seq, 9), nullif(seq - 1, 0), seq, 1001 - seq from "
            + series(server, 500),
        "insert into comments select seq, 'Issue', seq from " + series(server, 500),
        "insert into comments select 500 + seq, 'Admin::User', seq from " + series(server, 8),
        "insert into comments select 600 + seq, 'Term', seq from " + series(server, 60));

    sql(
        server,
        "insert into comments select 700 + seq, 'Principal', seq from " + series(server, 8));
    Path workload = workload(server, PING, "grow: {unique: users(phone)}");
    assertThat(Cli.run("grow", workload, "--times", 2, "--plan").expect(0).out())
        .containsPattern("comments\\(about_id\\) where .?about_type.? = 'Principal'")
        .doesNotContain("= 'Term'");
    assertThat(
            Cli.run(
                    "grow",
                    workload,
                    "--times",
                    2,
                    "--set",
                    "grow.links=comments(about_id) -> users")
                .expect(2)
                .err())
        .contains("refers to issues where");

    assertThat(
            grow(
                workload(
                    server,
                    PING,
                    "grow: {unique: users(phone), links: \"comments(about_id) -> users where about_type = 'Principal'\"}"),
                2))
        .contains("lookup tables: schema_migrations, term_kinds, terms", "users(login)")
        .doesNotContain("Copied as they are");

    assertThat(
            sql(
                server,
                "select concat_ws(' ', author_id, fixed_version_id, parent_id, lft, rgt) from issues where id = 502"))
        .containsExactly("503 12 501 1002 1999");
    assertThat(sql(server, "select concat_ws(' ', login, phone) from users where id = 501"))
        .containsExactly("g1-u1 g1-1");
    assertThat(
            sql(
                server,
                "select concat_ws(' ', about_type, max(about_id)) from comments group by about_type"))
        .containsExactlyInAnyOrder("Issue 1000", "Admin::User 508", "Principal 508", "Term 60");
  }

  @Test
  void theSpaceIsKnownBeforeMariadbHasStatistics() throws Exception {
    sql(
        "mariadb",
        "create table customer (id int primary key, note varchar(200)) stats_auto_recalc = 0",
        "insert into customer select seq, repeat('x', 200) from " + series("mariadb", 20000));

    assertThat(
            Cli.run("grow", workload("mariadb", PING, ""), "--times", 3, "--plan").expect(0).out())
        .containsPattern("needs about (9\\.\\d+|1[012]\\.\\d) MB");
  }

  @Test
  void aStandardLoadThatHasGrownIsNotTakenForTheOneThatWasLoaded() throws Exception {
    Object[] load = {"load", url("postgres"), "--set", "tpcc.warehouses=1"};
    Cli.run(load).expect(0);
    String others = "stock: 1, item: 1, customer: 1, history: 1, orders: 1, order_line: 1";
    grow(workload("postgres", PING, "grow: {tables: {" + others + "}}"), 2);

    assertThat(Cli.run(load).expect(1).err()).contains("the rows that `grow` has added");
    Cli.run("drop", url("postgres")).expect(0);
    assertThat(counts("postgres", "pg_tables where schemaname = 'public'")).containsExactly(0L);
  }

  @Test
  void partitionsRulesAndAnOwnerWithoutOtherRights() throws Exception {
    sql(
        "postgres",
        "drop role if exists owner; create role owner login; grant all on schema public to owner; set role owner",
        "create table account (id int generated always as identity primary key)",
        "create table entry (id serial, day date, account int references account deferrable initially deferred, primary key (id, day)) partition by range (day)",
        "create table entry_1 partition of entry for values from ('2020-01-01') to ('2021-01-01')",
        "create table entry_2 partition of entry default",
        "create function refuse() returns trigger language plpgsql as $$ begin raise 'fired'; end $$",
        "insert into account select from generate_series(1, 100)",
        "insert into entry (day, account) select date '2020-06-01' + g, 1 + g % 100 from generate_series(1, 400) g",
        "create trigger refuse before insert on entry for each row execute function refuse()",
        "alter table entry_2 enable always trigger refuse",
        "create rule ignore as on insert to account do instead nothing");
    List<String> triggers = triggers("postgres");
    Path workload = workload("postgres", PING, "");
    Files.writeString(workload, Files.readString(workload).replace("user=bench", "user=owner"));

    grow(workload, 2);

    assertThat(counts("postgres", "account", "entry_1", "entry_2", "entry where account > 100"))
        .containsExactly(200L, 426L, 374L, 400L);
    assertThat(triggers("postgres")).containsExactlyInAnyOrderElementsOf(triggers);
    sql("postgres", "drop owned by owner cascade");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void afterAKillNothingRunsUntilItHasGoneOn(String server) throws Exception {
    createShop(server);
    Path workload = workload(server, PING, "");
    List<String> triggers = triggers(server);

    try (Connection blocker = DriverManager.getConnection(url(server))) {
      // Its copies wait for the locked row that they refer to.
      sql(
          server,
          "create table kind (id int primary key)",
          "insert into kind values (1)",
          "create table stop (line_order int primary key, n smallint, kind int references kind (id), foreign key (line_order, n) references line (order_id, n))",
          "insert into stop select order_id, n, 1 from line where n = 1");
      blocker.setAutoCommit(false);
      blocker.createStatement().execute("select id from kind for update");
      try (Jar jar = new Jar(directory, "grow", workload, "--times", 2)) {
        jar.await(() -> number(server, "select count(*) from line") == 2400);
      }
      blocker.rollback();
    }

    assertThat(Cli.run("run", workload, "--out", workload.resolveSibling("out")).expect(1).err())
        .contains("go on with `grow --times 2`");
    grow(workload, 2);
    assertThat(counts(server, "customer", "line", "stop", "audit"))
        .containsExactly(400L, 2400L, 1200L, 0L);
    assertThat(triggers(server)).isEqualTo(triggers);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void hotKeysComeFromAllCopiesAndARestoreIsSeen(String server) throws Exception {
    createShop(server);
    if (isMysql(server)) {
      // MariaDB's tool would write the values of MySQL's generated column.
      sql(server, "alter table customer drop column shout");
    }
    Path dump = dumpOf(server);
    sql(server, "create table seen (id int, mail varchar(40), far int)");
    Path workload =
        workload(
            server,
            """
            keys: {ids: select id from customer order by id, mails: select email from customer order by id},
              transactions: [{name: see, params: {i: 'key(ids, 7)', m: 'key(mails, 7)', f: "offset('orders.id') + 5"},
                sql: 'insert into seen values (:i, :m, :f)'}]""",
            "");
    grow(workload, 3);

    Cli.run("run", workload, "--out", workload.resolveSibling("three")).expect(0);
    assertThat(sql(server, "select distinct concat_ws(' ', id, mail, far) from seen"))
        .containsExactlyInAnyOrder("7 u7@x 5", "207 g1-u7@x 605", "407 g2-u7@x 1205");
    Cli.run("run", workload, "--out", workload.resolveSibling("reset"), "--set", "reset=true")
        .expect(0);
    assertThat(
            new ShortRun(workload, workload.resolveSibling("reset"))
                .backend()
                .at("/timesTheData")
                .asInt())
        .isEqualTo(3);

    restore(server, dump);
    Cli.run("run", workload, "--out", workload.resolveSibling("one")).expect(0);
    assertThat(
            Cli.run(
                    "report",
                    workload.resolveSibling("one"),
                    workload.resolveSibling("three"),
                    "--out",
                    workload.resolveSibling("both"))
                .out()
                .replaceAll("\\s+", " "))
        .contains("copy (three, 3 times the data)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void emptyTablesAreFilledFromTheirTypesKeysAndChecks(String server) throws Exception {
    boolean postgres = server.equals("postgres");
    sql(
        server,
        postgres ? "create type mood as enum ('calm', 'it''s')" : "do 1",
        "create table tenant (id "
            + uuid(server)
            + " primary key, email varchar(60) not null unique, mood "
            + (postgres ? "mood" : "enum ('calm', 'it''s')")
            + " not null, doc json not null, born date not null, gone "
            + (postgres ? "timestamp" : "datetime")
            + ", ok boolean not null)",
        "create table item (tenant "
            + uuid(server)
            + " not null references tenant (id), n smallint not null, stars int not null check (stars between 1 and 5),"
            + " state varchar(9) not null check (state in ('né', 'it''s')), debt int not null check (debt between -5 and -2), price decimal(4, 2) not null check (price > 0), code char(3) unique, primary key (tenant, n))",
        "create table tag (id "
            + (postgres ? "serial" : "int auto_increment")
            + " primary key, parent int references tag (id))",
        "create table item_tag (tenant "
            + uuid(server)
            + ", n smallint, tag int references tag (id), primary key (tenant, n, tag), foreign key (tenant, n) references item (tenant, n))");

    assertThat(Cli.run("load", workload(server, "fill: {item: 10}, " + PING, "")).expect(1).err())
        .contains("each row needs one of tenant");
    Cli.run(
            "load",
            workload(server, "fill: {item_tag: 9000, item: 3000, tag: 3, tenant: 40}, " + PING, ""))
        .expect(0);

    assertThat(
            counts(
                server,
                "tenant where email like '%@%' and gone is null",
                "item",
                "tag",
                "item_tag"))
        .containsExactly(40L, 3000L, 3L, 9000L);
    assertThat(sql(server, "select distinct concat(mood) from tenant"))
        .containsExactlyInAnyOrder("calm", "it's");
    assertThat(number(server, "select count(distinct stars) from item")).isEqualTo(5);
    assertThat(Cli.run("load", workload(server, "fill: {tag: 100}, " + PING, "")).expect(1).err())
        .contains("only an empty table is filled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void planGivesUpOnALockedTable(String server) throws Exception {
    sql(server, "create table k (id int)");
    Path workload =
        workload(
            server,
            "fill: {k: 1}, transactions: [{name: w, params: {id: query(select id from k)}, sql: 'select id from k where id = :id'}]",
            "");

    try (Connection blocker = DriverManager.getConnection(url(server))) {
      blocker.setAutoCommit(false);
      blocker
          .createStatement()
          .execute(server.equals("postgres") ? "lock table k" : "lock table k write");

      assertThat(
              Cli.run(
                      "plan",
                      workload,
                      "--set",
                      "backends.copy.timeout=1s",
                      "--set",
                      "cutoff.limit=100ms")
                  .expect(1)
                  .out())
          .contains("has kept a table locked for the `timeout` of 1s");
    }
  }

  /** MySQL has a binary log as it ships, and then refuses a trigger before it checks the right. */
  @Test
  void aBinaryLogHidesNoTriggerFromGrowOrReset() throws Exception {
    createShop("mariadb");
    sql(
        "mariadb",
        "create user blind",
        "grant select, insert, update, delete, create, drop, alter on bench.* to blind",
        "grant all on headroom_copy_bench.* to blind",
        "set global log_bin_trust_function_creators = 0");
    try {
      Path workload = workload("mariadb", PING, "reset: true");
      Files.writeString(workload, Files.readString(workload).replace("user=bench", "user=blind"));
      assertThat(Cli.run("grow", workload, "--times", 2).expect(1).err()).contains("TRIGGER");
      assertThat(Cli.run("plan", workload).expect(1).out())
          .contains("run: grant trigger on `bench`.* to 'blind'@'%';");

      sql("mariadb", "grant trigger on bench.* to blind");
      String remedy = "set global log_bin_trust_function_creators = 1";
      assertThat(Cli.run("grow", workload, "--times", 2).expect(1).err()).contains(remedy);
      assertThat(Cli.run("plan", workload).expect(1).out()).contains("run: " + remedy);
      assertThat(counts("mariadb", "line", "audit")).containsExactly(1200L, 0L);

      sql("mariadb", "drop trigger audit");
      Cli.run("plan", workload).expect(0);
      grow(workload, 2);
      assertThat(counts("mariadb", "line")).containsExactly(2400L);
    } finally {
      sql("mariadb", "set global log_bin_trust_function_creators = 1", "drop user blind");
    }
  }

  @Test
  void aTriggerThatCouldNotBeCreatedAgainIsNotDropped() throws Exception {
    createShop("mariadb");
    sql("mariadb", "create user app", "grant all on bench.* to app");
    List<String> triggers = triggers("mariadb");
    Path workload = workload("mariadb", PING, "");
    Files.writeString(workload, Files.readString(workload).replace("user=bench", "user=app"));

    assertThat(Cli.run("grow", workload, "--times", 2).expect(1).err())
        .contains("nothing was changed");
    assertThat(triggers("mariadb")).isEqualTo(triggers);
    assertThat(counts("mariadb", "customer")).containsExactly(200L);
  }

  @Test
  void aTableWithNoPartitionForTheNewKeysIsNamed() throws Exception {
    sql(
        "mariadb",
        "create table users (id int primary key)",
        "insert into users values (1), (2)",
        "create table orders (id int primary key) partition by range (id) (partition p values less than (2001))",
        "insert into orders select seq from " + series("mariadb", 2000));

    assertThat(grow(workload("mariadb", PING, ""), 2))
        .contains("orders: the server refused the copies");
    assertThat(counts("mariadb", "users", "orders")).containsExactly(4L, 2000L);
  }

  @Test
  void invisibleColumnsVectorsAndKeysOnExpressionsGrowToo() throws Exception {
    boolean mysql = isMysql("mariadb");
    sql(
        "mariadb",
        "create table users (id int primary key, hidden int invisible default 0, nick varchar(20), v %s)"
            .formatted(mysql ? "vector(1), unique ((lower(nick)))" : "blob, unique (nick)"),
        "insert into users (id, hidden, nick, v) select seq, 7, concat('N', seq), 0x0000803F from "
            + series("mariadb", 9));

    grow(workload("mariadb", PING, ""), 2);
    assertThat(
            sql("mariadb", "select concat_ws(' ', hidden, nick, hex(v)) from users where id = 10"))
        .containsExactly("7 g1-N1 0000803F");

    Path reading = workload("mariadb", "transactions: [{name: t, sql: select * from users}]", "");
    Cli verified = Cli.run("verify", reading).expect(mysql ? 1 : 0);
    assertThat((verified.out() + verified.err()).contains("VECTOR")).isEqualTo(mysql);
  }
}
