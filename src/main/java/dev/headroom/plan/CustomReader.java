package dev.headroom.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the {@code custom} section, and the files that it names. */
final class CustomReader {
  /** Each has its histograms in every second that is kept. */
  private static final int MOST_TRANSACTIONS = 100;

  private static final int MOST_SQL_MEGABYTES = 8;

  /** A name goes into histogram logs as a tag, which can hold no space and no comma. */
  private static final Kind<String> TYPE_NAME =
      Kind.NAME
          .require(
              name -> name.matches("[\\p{L}\\p{N}_.-]+"),
              "must be made of letters, digits, dots, hyphens and underscores, such as add-to-cart")
          .require(
              name -> !name.equalsIgnoreCase("all"), "cannot be all, which stands for every type");

  private static final Predicate<String> IS_FILE =
      Pattern.compile("(?i)(?=.{1,1000}$)(?:.*\\.sql|[^\\s(]*[./\\\\][^\\s(]*)").asMatchPredicate();

  /** A parameter that draws from a file, and takes the blame if that cannot be read. */
  private record CsvUse(Section params, String key, Param.Csv csv) {}

  private final Path home;
  private final Environment environment;
  private final List<CsvUse> csvUses = new ArrayList<>();

  CustomReader(Path home, Environment environment) {
    this.home = home;
    this.environment = environment;
  }

  CustomPlan read(Section section) {
    List<Sql> setup = sql(section, "setup");
    List<Sql> teardown = sql(section, "teardown");
    double pacing = section.get("pacing", Kind.number(0, 1000), 1.0);
    List<CustomPlan.Transaction> transactions = transactions(section);
    List<CustomPlan.Check> checks =
        section.has("checks")
            ? section.namedSections("checks", "[{name: no debts, sql: select ...}]").stream()
                .map(
                    check ->
                        new CustomPlan.Check(
                            check.required("name", Kind.NAME, "no debts"),
                            requiredSql(check, "sql")))
                .toList()
            : List.of();
    return new CustomPlan(
        setup,
        teardown,
        transactions,
        pacing,
        checks,
        section.has("ledger") ? ledger(section.section("ledger"), transactions) : null,
        files());
  }

  private List<CustomPlan.Transaction> transactions(Section custom) {
    List<CustomPlan.Transaction> transactions = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Section section : custom.namedSections("transactions", "[{name: ping, sql: select 1}]")) {
      String name = section.required("name", TYPE_NAME, "add-to-cart");
      if (section.sound("name") && !names.add(Node.normalKey(name))) {
        section.refuse("name", "is used by an earlier transaction; give each its own");
      }
      transactions.add(
          new CustomPlan.Transaction(
              name,
              section.get("weight", Kind.number(0, 1_000_000), 1.0),
              section.get("keying", Kind.UP_TO_A_DAY, Duration.ZERO),
              section.get("think", Kind.UP_TO_A_DAY, Duration.ZERO),
              params(section.section("params")),
              requiredSql(section, "sql")));
    }
    if (transactions.size() > MOST_TRANSACTIONS) {
      custom.refuse(
          "transactions", "can be at most " + MOST_TRANSACTIONS + "; leave out the rarest");
    }
    if (!transactions.isEmpty() && transactions.stream().allMatch(each -> each.weight() == 0)) {
      custom.refuse("transactions", "all have a weight of 0; raise one");
    }
    return List.copyOf(transactions);
  }

  private Map<String, Param> params(Section section) {
    Map<String, Param> params = new LinkedHashMap<>();
    for (String key : section.keys()) {
      // One that is refused stays defined, or each use of it would be reported too.
      Param param =
          section.asWritten(key, text -> ParamParser.parse(text, home)).orElse(new Param.User());
      params.put(key.replaceFirst("^:", "").replace('-', '_'), param);
      if (param instanceof Param.Csv csv) {
        csvUses.add(new CsvUse(section, key, csv));
      }
    }
    return params;
  }

  private CustomPlan.Ledger ledger(Section section, List<CustomPlan.Transaction> transactions) {
    List<String> names = transactions.stream().map(CustomPlan.Transaction::name).toList();
    return new CustomPlan.Ledger(
        section.required(
            "transaction", Kind.choice(names, name -> name), names.stream().findFirst().orElse("")),
        requiredSql(section, "count"));
  }

  /** Each file is read once, for all the columns that are wanted of it. */
  private Map<String, CsvTable> files() {
    Map<String, CsvTable> files = new TreeMap<>();
    csvUses.stream()
        .collect(
            Collectors.groupingBy(use -> use.csv().file(), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (file, uses) -> {
              CsvUse first = uses.get(0);
              try {
                CsvTable table =
                    CsvReader.read(
                        Path.of(file),
                        new LinkedHashSet<>(uses.stream().map(use -> use.csv().column()).toList()));
                files.put(file, table);
                first.params().show(first.key() + ".rows", table.rows() + ", " + table.digest());
              } catch (BadValueException e) {
                first.params().refuse(first.key(), String.valueOf(e.getMessage()));
              }
            });
    return files;
  }

  private List<Sql> requiredSql(Section section, String key) {
    if (!section.has(key)) {
      section.missing(key, "as a statement, a list of them, or the name of a .sql file");
    }
    return sql(section, key);
  }

  /** The environment is read for a file's name, and never pasted into SQL. */
  private List<Sql> sql(Section section, String key) {
    List<Sql> all =
        section.verbatim(
            key,
            text ->
                IS_FILE.test(text.value().strip())
                    ? file(Kind.path(home).parser().apply(environment.expand(text.value().strip())))
                    : inline(text));
    if (!all.isEmpty()) {
      section.show(key, Sql.digest(all));
    }
    return all;
  }

  private static Sql file(Path file) {
    return new Sql(
        TextFile.read(file, MOST_SQL_MEGABYTES, "load rows in bulk with the server's own tools"),
        String.valueOf(file.getFileName()),
        1);
  }

  private static Sql inline(Node.Text text) {
    String label = text.place().label();
    int line = text.place().order();
    return label.endsWith(":" + line)
        // A block of lines starts under its |.
        ? new Sql(
            text.value(),
            label.substring(0, label.lastIndexOf(':')),
            text.value().contains("\n") ? line + 1 : line)
        : new Sql(text.value(), label, 0);
  }
}
