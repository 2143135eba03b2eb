package dev.headroom.cli;

import static dev.headroom.Fuzz.pick;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.headroom.Fuzz;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Setups and changes drawn from seeds, none of which may cost the user an object. */
class GeneratedSetupsIT extends OwnServers {
  /** How to create each kind, after its name. The table {@code theirs} is there before. */
  private static final Map<String, String> POSTGRES_KINDS =
      new TreeMap<>(
          Map.of(
              "table", "(id int)",
              "view", "as select 1 as id",
              "materialized view", "as select 1 as id",
              "sequence", "",
              "type", "as enum ('a')",
              "function", "() returns int language sql as 'select 1'",
              "procedure", "() language sql as 'select 1'",
              "index", "on theirs (id)",
              "trigger",
                  "before update on theirs for each row execute function suppress_redundant_updates_trigger()"));

  private static final Map<String, String> MARIADB_KINDS =
      new TreeMap<>(
          Map.of(
              "table", "(id int)",
              "view", "as select 1 as id",
              "sequence", "",
              "function", "() returns int return 1",
              "procedure", "() select 1",
              "event", "on schedule every 1 year starts now() + interval 1 year do select 1",
              "index", "on theirs (id)",
              "trigger", "before update on theirs for each row set @a = 1"));

  private static Map<String, String> kinds(String server) {
    return server.equals("postgres")
        ? POSTGRES_KINDS
        : Maps.filterKeys(MARIADB_KINDS, kind -> !(isMysql(server) && kind.equals("sequence")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void noSpellingReplacesOrDropsWhatIsNotHeadrooms(String server) throws Exception {
    Map<String, String> kinds = kinds(server);
    sql(server, "create table theirs (id int)", "insert into theirs values (7)");
    for (String kind : kinds.keySet()) {
      sql(
          server,
          "create %s %s %s"
              .formatted(kind, name("their", kind), kinds.get(kind).replace("1", "2")));
    }
    List<String> before = objects(server);
    Set<Boolean> outcomes = new HashSet<>();

    for (long seed : Fuzz.seeds(server.equals("postgres") ? 80 : 25).toArray()) {
      SplittableRandom random = new SplittableRandom(seed);
      StringBuilder setup = new StringBuilder();
      boolean collides = false;
      for (String kind : kinds.keySet()) {
        boolean foreign = random.nextInt(12) == 0;
        collides |= foreign;
        if (foreign || random.nextBoolean()) {
          setup.append(
              spell(server, kind, name(foreign ? "their" : "our", kind), kinds.get(kind), random));
        }
      }
      Path workload = withSetup(server, setup + "select 1;");

      Cli load = Cli.run("load", workload);
      assertThat(load.exit())
          .as("seed %s:\n%s\n%s", seed, setup, load.err())
          .isEqualTo(collides ? 1 : 0);
      if (collides) {
        assertThat(load.err()).contains("which Headroom did not create");
      } else {
        Cli.run("load", workload, "--reload").expect(0);
        assertThat(objects(server)).as("seed %s:\n%s", seed, setup).containsAll(before);
      }
      Cli.run("drop", workload);
      assertThat(objects(server)).as("seed %s:\n%s", seed, setup).isEqualTo(before);
      outcomes.add(collides);
    }
    assertThat(outcomes).hasSize(2);
  }

  /**
   * The setup may move someone else's table before it drops it. After the load, the user renames,
   * replaces and restores objects. Whatever is then the user's must outlast every command.
   */
  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void nothingThatIsRenamedReplacedOrRestoredIsDropped(String server) throws Exception {
    boolean isPostgres = server.equals("postgres");
    Map<String, String> kinds = kinds(server);
    Set<Integer> exits = new HashSet<>();
    for (long seed : Fuzz.seeds(isPostgres ? 40 : 20).toArray()) {
      SplittableRandom random = new SplittableRandom(seed);
      empty();
      sql(server, "create table theirs (id int)", "create table precious as select 7 as id");
      StringBuilder setup = new StringBuilder();
      List<String> made =
          kinds.keySet().stream()
              .filter(kind -> kind.equals("table") || random.nextBoolean())
              .toList();
      made.forEach(
          kind -> setup.append(spell(server, kind, name("our", kind), kinds.get(kind), random)));
      boolean steals = random.nextInt(4) == 0;
      setup.append(steals ? pick(thefts(isPostgres), random) : "");
      Path workload =
          onShared(
                  server,
                  "1",
                  "custom: {setup: '%s', %s transactions: [{name: t, sql: select 1}]}"
                      .formatted(
                          Files.writeString(
                              Files.createTempFile(directory, "setup", ".sql"), setup),
                          random.nextBoolean() ? "" : "teardown: drop table if exists our_table,"))
              .workload();
      List<String> users = objects(server);

      Cli load = Cli.run("load", workload);
      assertThat(load.exit())
          .as("seed %s:\n%s\n%s", seed, setup, load.err())
          .isEqualTo(steals ? 1 : 0);
      if (steals) {
        assertThat(objects(server)).as("seed %s:\n%s", seed, setup).isEqualTo(users);
        continue;
      }
      String kind = random.nextBoolean() ? "table" : pick(made, random);
      String taken = takeOver(server, kind, kinds.get(kind), random);
      List<String> theirs =
          objects(server).stream()
              .filter(object -> object.startsWith(taken) || object.startsWith("theirs"))
              .toList();
      assertThat(theirs).anyMatch(object -> object.startsWith(taken));

      if (random.nextBoolean()) {
        exits.add(Cli.run("load", workload, "--reload").exit());
      }
      exits.add(Cli.run("drop", workload).exit());
      assertThat(objects(server)).as("seed %s, %s:\n%s", seed, taken, setup).containsAll(theirs);
      if (kind.equals("table")) {
        assertThat(sql(server, "select id from " + taken)).as("seed %s", seed).containsExactly("7");
      }
    }
    assertThat(exits).containsExactlyInAnyOrder(0, 1);
  }

  private static List<String> thefts(boolean isPostgres) {
    return List.of(
        "alter table precious rename to a; drop table a;",
        "alter table precious rename to a; alter table a rename to b; drop table if exists b;",
        "drop table our_table; alter table precious rename to our_table; drop table our_table;",
        isPostgres
            ? "create schema s; alter table precious set schema s; drop schema s cascade;"
            : "rename table precious to a, a to b; create or replace table b (id int);",
        isPostgres
            ? "create table p (); alter table precious inherit p; drop table p cascade;"
            : "alter table precious add x int, rename a; drop table a;",
        (isPostgres
                ? "create procedure mv() language sql as 'alter table precious rename to a';"
                : "create procedure mv() rename table precious to a;")
            + "call mv(); drop table a;");
  }

  /** Makes one of the setup's objects the user's, and gives the name that it then has. */
  private static String takeOver(String server, String kind, String rest, SplittableRandom random)
      throws Exception {
    boolean isPostgres = server.equals("postgres");
    String name = name("our", kind);
    if (!kind.equals("table")) {
      sql(
          server,
          "drop %s %s%s"
              .formatted(
                  kind, name, kind.equals(isPostgres ? "trigger" : "index") ? " on theirs" : ""),
          "create %s%s %s %s"
              .formatted(
                  kind.equals("index") ? "unique " : "",
                  kind,
                  name,
                  kind.equals("view") ? "as select 2 as id" : rest));
      return name;
    }
    String drop = "drop table our_table";
    String fill = "insert into our_table values (7)";
    switch (random.nextInt(5)) {
      case 0 -> sql(server, drop, "create table our_table (id int)", fill);
      case 1 -> sql(server, drop, "alter table precious rename to our_table");
      case 2 ->
          sql(
              server,
              "create table copy "
                  + (isPostgres ? "(like our_table including all)" : "like our_table"),
              drop,
              "alter table copy rename to our_table",
              fill);
      case 3 -> {
        sql(server, fill);
        restore(server, dumpOf(server, "our_table"));
      }
      default -> {
        sql(server, fill, "alter table our_table rename to kept");
        return "kept";
      }
    }
    return name;
  }

  private static String name(String whose, String kind) {
    return whose + "_" + kind.replace(' ', '_');
  }

  private static String spell(
      String server, String kind, String name, String rest, SplittableRandom random) {
    boolean postgres = server.equals("postgres");
    boolean ofTable = kind.equals("index") || kind.equals("trigger");
    Supplier<String> written =
        () ->
            (ofTable || random.nextBoolean() ? "" : postgres ? "public." : "bench.")
                + pick(
                    postgres
                        ? List.of(name, name.toUpperCase(Locale.ROOT), '"' + name + '"')
                        : List.of(name, '`' + name + '`'),
                    random);
    UnaryOperator<String> keywords =
        words ->
            (random.nextBoolean() ? words : words.toUpperCase(Locale.ROOT))
                    .replace(
                        " ", pick(List.of(" ", "\n", " /* create table x */ ", " -- c\n"), random))
                + " ";
    UnaryOperator<String> statement =
        text ->
            pick(
                    postgres
                        ? List.of(text, text, "do $do$ begin " + text + "; end $do$")
                        : List.of(
                            text,
                            text.contains("*/") ? text : "/*!50001 " + text + " */",
                            text.contains("*/") || isMysql(server)
                                ? text
                                : "/*M!100100 " + text + " */"),
                    random)
                + ";\n";
    boolean replaces =
        random.nextBoolean()
            && (!postgres || Set.of("view", "function", "procedure", "trigger").contains(kind))
            && (!isMysql(server) || kind.equals("view"));
    String drop =
        keywords.apply("drop " + kind + " if exists")
            + written.get()
            + (kind.equals(postgres ? "trigger" : "index") ? " on theirs" : "")
            + (postgres && random.nextBoolean() ? " cascade" : "");
    boolean mayDrop = !(isMysql(server) && kind.equals("index"));
    return (random.nextBoolean() && mayDrop ? statement.apply(drop) : "")
        + statement.apply(
            keywords.apply((replaces ? "create or replace " : "create ") + kind)
                + written.get()
                + " "
                + rest);
  }
}
