package dev.headroom.config.section.custom;

import static dev.headroom.text.BadValueException.require;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.countMatches;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.schema.Section;
import dev.headroom.config.schema.Setting;
import dev.headroom.config.schema.Setting.Role;
import dev.headroom.config.schema.SettingGroup;
import dev.headroom.config.schema.ValueType;
import dev.headroom.expr.Expression;
import dev.headroom.expr.ParamGenerator;
import dev.headroom.expr.ParamSource;
import dev.headroom.expr.Values;
import dev.headroom.text.BadValueException;
import dev.headroom.text.FileNames;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code params} sections of a workload, and the CSV files that they name. */
final class ParamSettings {
  static final SettingGroup GROUP = new SettingGroup(Role.WORKLOAD);

  /** Two saved parameters are equal if they mean the same. */
  private static final Setting<Object> PARAM =
      GROUP.optional(
          SettingGroup.ANY,
          ValueType.TEXT.map(ParamSettings::meaning, String::valueOf),
          "uniform(1, 1000)",
          Stream.of(ParamGenerator.values())
              .map(generator -> generator.example)
              .collect(joining("; ", "Such as ", "; or an expression, such as :price * 2.")));

  /** The start of a query, unless that is only among words or in quotes. */
  private static final Pattern QUERY =
      Pattern.compile("(?i)\\b(?:(query)|csv|choice|weighted)\\s*+\\(|['$]");

  /** What is a generator, and not a plain value, among the variables of a pgbench script. */
  private static final Pattern CALL =
      Pattern.compile("(?s)[A-Za-z_-]++\\s*+\\(.*\\)|uuid|timestamp|user|sequence");

  /** A parameter that draws from a file, and is named if that cannot be read. */
  private record CsvUse(Section params, Setting<?> param, ParamSource.Csv csv) {}

  private final ListMultimap<Path, CsvUse> csvUses = LinkedListMultimap.create();

  /** Fixed generators come first, so that every expression can use them. */
  Map<String, Sql> read(Section section, boolean ofScript) {
    Map<String, Sql> all = new LinkedHashMap<>();
    for (String key : section.keys()) {
      Setting<?> setting = PARAM.named(key);
      Optional<Sql> param =
          section.verbatim(
              setting, text -> read(section, setting, SqlFiles.inline(text), ofScript));
      // A refused parameter stays defined, or each use of it would be reported too.
      all.put(Instruction.variable(key), param.orElse(new Sql("user", "", 0)));
    }
    Map<String, Sql> ordered =
        new LinkedHashMap<>(Maps.filterValues(all, param -> parse(param.text()).isFixed()));
    ordered.putAll(all);
    return ordered;
  }

  private Sql read(Section section, Setting<?> setting, Sql written, boolean ofScript) {
    Matcher query = QUERY.matcher(written.text());
    // A query is SQL, so it reads no environment, and only its digest is saved.
    boolean isSql = query.find() && query.group(1) != null;
    String text = isSql ? written.text() : section.file.environment.expand(written.text());
    boolean plain = ofScript && !isSql && !CALL.matcher(text.strip()).matches();
    String formula = plain ? "choice('" + text.replace("'", "''") + "')" : formula(text);
    Expression param = parse(formula);
    if (isSql) {
      String calls = text.substring(0, query.end()).strip();
      String digest = Sql.digest(List.of(written.with(text.substring(query.end()))));
      section.show(setting.key(), calls + digest + ")".repeat(countMatches(calls, '(')));
    } else if (holdsValues(param)) {
      section.file.conceal(section, setting, text);
    } else {
      section.show(setting.key(), text);
    }
    for (ParamSource.Csv csv : Iterables.filter(param.sources(), ParamSource.Csv.class)) {
      Path path = FileNames.resolve(section.file.home, csv.file());
      csvUses.put(path, new CsvUse(section, setting, csv));
    }
    return written.with(formula);
  }

  /** A number keeps its digits as they are written, and 2024-01-01 or 1-5 is no subtraction. */
  private static String formula(String written) {
    String text = written.strip();
    if (Values.isPlainNumber(text)) {
      return "choice(" + text + ")";
    }
    require(!text.matches("[^\\p{L}:]*"), "must be a generator such as uniform(1, 9), not " + text);
    return text;
  }

  private static Expression parse(String formula) {
    try {
      return Expression.parse(formula);
    } catch (BadValueException e) {
      throw new BadValueException("cannot be " + formula + ": " + e.getMessage());
    }
  }

  private static Object meaning(String saved) {
    Expression param = parse(formula(saved));
    return param.isFixed() ? param.meaning() : saved;
  }

  /** Other fixed generators take only the ends of a range, a length or the name of a file. */
  private static boolean holdsValues(Expression param) {
    return !param.isFixed()
        || !Collections.disjoint(
            param.meaning(), Set.of(ParamGenerator.CHOICE, ParamGenerator.WEIGHTED));
  }

  /** Each file is read once, for all the columns that are wanted of it. */
  Map<String, CsvTable> files() {
    Map<String, CsvTable> files = new TreeMap<>();
    for (Path path : csvUses.keySet()) {
      List<CsvUse> uses = csvUses.get(path);
      CsvUse blamed = uses.get(0);
      try {
        CsvTable table =
            CsvReader.read(
                path, new LinkedHashSet<>(Lists.transform(uses, use -> use.csv.column())));
        blamed.params.show(blamed.param.key() + ".rows", table.rows() + ", " + table.digest());
        for (CsvUse use : uses) {
          blamed = use;
          table.column(use.csv.column(), use.csv.format());
          files.put(use.csv.file(), table);
        }
      } catch (BadValueException e) {
        blamed.params.refuse(blamed.param, String.valueOf(e.getMessage()));
      }
    }
    return files;
  }
}
