package dev.headroom.config;

import static dev.headroom.config.setting.ValueType.TEXT;
import static dev.headroom.config.setting.ValueType.UP_TO_A_DAY;
import static dev.headroom.config.setting.ValueType.choice;
import static dev.headroom.config.setting.ValueType.number;

import dev.headroom.config.csv.CsvReader;
import dev.headroom.config.model.CsvColumn;
import dev.headroom.config.model.CsvTable;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.DumpFile;
import dev.headroom.config.model.Param;
import dev.headroom.config.model.SetupScript;
import dev.headroom.config.model.Sql;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.Setting.Role;
import dev.headroom.config.setting.SettingGroup;
import dev.headroom.config.setting.ValueType;
import dev.headroom.config.yaml.Environment;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Problems;
import dev.headroom.sql.Syntax;
import dev.headroom.text.BadValueException;
import dev.headroom.text.FileNames;
import dev.headroom.text.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code custom} section, and the files that it names. */
final class CustomSettings {
  /** Each has its histograms in every second that is kept. */
  private static final int MOST_TRANSACTIONS = 100;

  private static final int MOST_SQL_MEGABYTES = 8;

  /** A name goes into histogram logs as a tag, which can hold no space and no comma. */
  private static final ValueType<String> TYPE_NAME =
      ValueType.NAME
          .require(
              name -> name.matches("[\\p{L}\\p{N}_.-]+"),
              "must be made of letters, digits, dots, hyphens and underscores, such as add-to-cart")
          .require(
              name -> !name.equalsIgnoreCase("all"), "cannot be all, which stands for every type");

  private static final ValueType<String> SQL_TEXT = TEXT.oneOrList();
  private static final Predicate<String> IS_FILE =
      Pattern.compile("(?i)(?=.{1,1000}$)(?:.*\\.sql|[^\\s(]*[./\\\\][^\\s(]*)").asMatchPredicate();

  private static final SettingGroup GENERATORS = new SettingGroup(Role.WORKLOAD);
  private static final Setting<Param> PARAM =
      GENERATORS.optional(
          SettingGroup.ANY,
          TEXT.map(text -> ParamParser.parse(text, Path.of("")), String::valueOf),
          "uniform(1, 1000)",
          "Such as " + ParamParser.examples() + ".");

  private static final SettingGroup TRANSACTION = new SettingGroup(Role.WORKLOAD);
  private static final Setting<String> NAME =
      TRANSACTION.required("name", TYPE_NAME, "add-to-cart", "What the report calls it.");
  private static final Setting<Double> WEIGHT =
      TRANSACTION
          .withRole(Role.WEIGHT)
          .withDefault("weight", number(0, 1_000_000), "1", "How often it is chosen.");
  private static final Setting<Duration> KEYING =
      TRANSACTION.withDefault("keying", UP_TO_A_DAY, "0s", "A constant wait before it is sent.");
  private static final Setting<Duration> THINK =
      TRANSACTION.withDefault("think", UP_TO_A_DAY, "0s", "The mean wait after its reply.");
  private static final Setting<String> PARAMS =
      TRANSACTION.section("params", GENERATORS, "A generator for each name.");
  private static final Setting<String> SQL =
      TRANSACTION.required("sql", SQL_TEXT, "select 1", "Statements, or the name of a .sql file.");

  private static final SettingGroup CHECK = new SettingGroup(Role.WORKLOAD);
  private static final Setting<String> CHECK_NAME =
      CHECK.required("name", ValueType.NAME, "no debts", "What must be true.");
  private static final Setting<String> CHECK_SQL =
      CHECK.required("sql", SQL_TEXT, "select 1 where 1 = 0", "Finds no row in correct data.");

  private static final SettingGroup LEDGER_GROUP = new SettingGroup(Role.WORKLOAD);
  private static final Setting<String> COUNTED =
      LEDGER_GROUP.required("transaction", TEXT, "add-to-cart", "The name of one.");
  private static final Setting<String> COUNT =
      LEDGER_GROUP.required(
          "count",
          SQL_TEXT,
          "select count(*) from cart",
          "A query for a number that each of its commits raises by one.");

  static final SettingGroup GROUP = new SettingGroup(Role.WORKLOAD);
  static final Setting<String> SETUP =
      GROUP.optional("setup", SQL_TEXT, "create table t (a int)", "Run by load.");
  private static final Setting<String> TEARDOWN =
      GROUP.optional("teardown", SQL_TEXT, "drop table t", "Run by drop.");
  private static final Setting<Double> PACING =
      GROUP.withDefault("pacing", number(0, 1000), "1", "Multiplies keying and think times.");
  private static final Setting<String> TRANSACTIONS =
      GROUP.listing(
          GROUP.required(
              "transactions",
              TRANSACTION.asType().list(),
              "[{name: ping, sql: select 1}]",
              "What the users send."),
          TRANSACTION);
  private static final Setting<String> CHECKS =
      GROUP.listing(
          GROUP.optional(
              "checks",
              CHECK.asType().list(),
              "[{name: no debts, sql: select ...}]",
              "Run by check."),
          CHECK);
  private static final Setting<String> LEDGER =
      GROUP.section("ledger", LEDGER_GROUP, "Shows lost commits.");

  /** A parameter that draws from a file, and is named if that cannot be read. */
  private record CsvUse(Section params, Setting<Param> param, Param.Csv csv) {}

  private final Path home;
  private final Environment environment;
  private final Map<String, List<CsvUse>> csvUses = new LinkedHashMap<>();

  CustomSettings(Path home, Environment environment) {
    this.home = home;
    this.environment = environment;
  }

  CustomPlan read(Section section) {
    SetupScript setup = setup(section);
    List<Sql> teardown = sql(section, TEARDOWN);
    double pacing = section.get(PACING);
    List<CustomPlan.Transaction> transactions = transactions(section);
    List<CustomPlan.Check> checks =
        section.namedSections(CHECKS).stream()
            .map(check -> new CustomPlan.Check(check.get(CHECK_NAME), sql(check, CHECK_SQL)))
            .toList();
    return new CustomPlan(
        setup,
        teardown,
        transactions,
        pacing,
        checks,
        section.has(LEDGER) ? ledger(section.section(LEDGER), transactions) : null,
        files());
  }

  private List<CustomPlan.Transaction> transactions(Section custom) {
    List<CustomPlan.Transaction> transactions = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Section section : custom.namedSections(TRANSACTIONS)) {
      String name = section.get(NAME);
      if (section.valid(NAME) && !names.add(Node.normalKey(name))) {
        section.refuse(NAME, "is used by an earlier transaction; give each its own");
      }
      transactions.add(
          new CustomPlan.Transaction(
              name,
              section.get(WEIGHT),
              section.get(KEYING),
              section.get(THINK),
              params(section.section(PARAMS)),
              sql(section, SQL)));
    }
    if (transactions.size() > MOST_TRANSACTIONS) {
      custom.refuse(TRANSACTIONS, "can be at most " + MOST_TRANSACTIONS + "; leave out the rarest");
    }
    if (!transactions.isEmpty() && transactions.stream().allMatch(each -> each.weight() == 0)) {
      custom.refuse(TRANSACTIONS, "all have a weight of 0; raise one");
    }
    return List.copyOf(transactions);
  }

  private Map<String, Param> params(Section section) {
    Map<String, Param> params = new LinkedHashMap<>();
    for (String key : section.keys()) {
      // One that is refused stays defined, or each use of it would be reported too.
      Param param =
          section
              .asWritten(PARAM.named(key), text -> ParamParser.parse(text, home))
              .orElse(new Param.User());
      params.put(key.replaceFirst("^:", "").replace('-', '_'), param);
      if (param instanceof Param.Csv csv) {
        csvUses
            .computeIfAbsent(csv.file(), file -> new ArrayList<>())
            .add(new CsvUse(section, PARAM.named(key), csv));
      }
    }
    return params;
  }

  private CustomPlan.Ledger ledger(Section section, List<CustomPlan.Transaction> transactions) {
    List<String> names = transactions.stream().map(CustomPlan.Transaction::name).toList();
    return new CustomPlan.Ledger(
        section.get(COUNTED.as(choice(names, name -> name)), names.stream().findFirst().orElse("")),
        sql(section, COUNT));
  }

  /** Each file is read once, for all the columns that are wanted of it. */
  private Map<String, CsvTable> files() {
    Map<String, CsvTable> files = new TreeMap<>();
    csvUses.forEach(
        (file, uses) -> {
          CsvUse first = uses.get(0);
          try {
            CsvTable table =
                CsvReader.read(
                    Path.of(file),
                    new LinkedHashSet<>(uses.stream().map(use -> use.csv().column()).toList()));
            files.put(file, table);
            uses.forEach(use -> requireFormat(table, use));
            first
                .params()
                .show(first.param().key() + ".rows", table.rows() + ", " + table.digest());
          } catch (BadValueException e) {
            first.params().refuse(first.param(), String.valueOf(e.getMessage()));
          }
        });
    return files;
  }

  private static void requireFormat(CsvTable table, CsvUse use) {
    try {
      CsvColumn.of(table, use.csv().column(), use.csv().format());
    } catch (BadValueException e) {
      use.params().refuse(use.param(), String.valueOf(e.getMessage()));
    }
  }

  /** The environment is read for a file's name, and never pasted into SQL. */
  private List<Sql> sql(Section section, Setting<String> setting) {
    List<Sql> all =
        section.verbatim(
            setting,
            text -> IS_FILE.test(text.value().strip()) ? file(text.value().strip()) : inline(text));
    if (!all.isEmpty()) {
      section.show(setting.key(), Sql.digest(all));
    }
    return all;
  }

  private @Nullable SetupScript setup(Section section) {
    List<Sql> parts =
        section.verbatim(
            SETUP,
            text -> IS_FILE.test(text.value().strip()) ? dump(text.value().strip()) : inline(text));
    return parts.isEmpty() ? null : new SetupScript(parts);
  }

  /** What can be checked only once the engines are known. */
  static void review(Section section, CustomPlan plan, Stream<Syntax> engines, Problems problems) {
    try {
      engines.forEach(syntax -> new SqlReview(syntax, problems).review(plan));
      Optional.ofNullable(plan.setup())
          .ifPresent(setup -> section.show(SETUP.key(), setup.digest()));
    } catch (BadValueException e) {
      section.refuse(SETUP, String.valueOf(e.getMessage()));
    }
  }

  private Sql dump(String name) {
    Path file = FileNames.resolve(home, environment.expand(name));
    return DumpFile.of(file)
        .map(dump -> new Sql("", String.valueOf(file.getFileName()), 1, dump))
        .orElseGet(() -> file(name));
  }

  private Sql file(String name) {
    Path file = FileNames.resolve(home, environment.expand(name));
    return new Sql(
        TextFile.read(file, MOST_SQL_MEGABYTES, "only a setup in UTF-8 may be larger"),
        String.valueOf(file.getFileName()),
        1);
  }

  /** A block of lines starts under its |. */
  private static Sql inline(Node.Text text) {
    int line = text.place().line();
    return new Sql(
        text.value(),
        text.place().source(),
        line > 0 && text.value().contains("\n") ? line + 1 : line);
  }
}
