package dev.headroom.config.custom;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.csv.CsvReader;
import dev.headroom.config.model.custom.CsvColumn;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.Setting.Role;
import dev.headroom.config.setting.SettingGroup;
import dev.headroom.config.setting.ValueType;
import dev.headroom.text.BadValueException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The {@code params} sections of a workload, and the CSV files that they name. */
final class ParamSettings {
  static final SettingGroup GROUP = new SettingGroup(Role.WORKLOAD);
  private static final Setting<Param> PARAM =
      GROUP.optional(
          SettingGroup.ANY,
          ValueType.TEXT.map(
              text -> ParamParser.parse(new Sql(text, "", 0), Path.of("")), String::valueOf),
          "uniform(1, 1000)",
          "Such as " + ParamParser.examples() + "; or an expression, such as :price * 2.");
  private static final Pattern QUERY =
      Pattern.compile("(?is)(\\s*(?:list\\s*\\([\\d\\s,]*+)?(?:zipf\\s*\\(\\s*)?query\\s*\\()(.*)");

  /** A parameter that draws from a file, and is named if that cannot be read. */
  private record CsvUse(Section params, Setting<Param> param, Param.Csv csv) {}

  private final SqlFiles sources;
  private final Map<String, List<CsvUse>> csvUses = new LinkedHashMap<>();

  ParamSettings(SqlFiles sources) {
    this.sources = sources;
  }

  Map<String, Param> read(Section section) {
    return read(section, text -> false);
  }

  /** As pgbench's -D has them: what names no generator is a value. */
  Map<String, Param> readVariables(Section section) {
    return read(section, ParamParser::isPlainText);
  }

  /** A sequence takes its numbers before the transaction begins. */
  Map<String, Param> readInStep(Section section) {
    Map<String, Param> params = read(section);
    for (String key : section.keys()) {
      if (Param.single(requireNonNull(params.get(Instruction.variable(key))))
          instanceof Param.Sequence) {
        section.refuse(
            PARAM.named(key),
            "cannot be a sequence in a step; put list(10, sequence) under the transaction's params, and loop over that");
      }
    }
    return params;
  }

  private Map<String, Param> read(Section section, Predicate<String> isValue) {
    Map<String, Param> params = new LinkedHashMap<>();
    for (String key : section.keys()) {
      // One that is refused stays defined, or each use of it would be reported too.
      Param param =
          section
              .oneVerbatim(
                  PARAM.named(key), text -> parse(SqlFiles.inline(text), isValue, section, key))
              .orElse(new Param.User());
      params.put(Instruction.variable(key), param);
      if (Param.single(param) instanceof Param.Csv csv) {
        csvUses
            .computeIfAbsent(csv.file(), file -> new ArrayList<>())
            .add(new CsvUse(section, PARAM.named(key), csv));
      }
    }
    return params;
  }

  /** A query is SQL, so it reads no environment, and only its digest is saved. */
  private Param parse(Sql written, Predicate<String> isValue, Section section, String key) {
    Matcher query = QUERY.matcher(written.text());
    if (query.matches()) {
      String calls = query.group(1).strip();
      section.show(
          key,
          calls
              + Sql.digest(List.of(written.with(query.group(2))))
              + ")".repeat(StringUtils.countMatches(calls, '(')));
      return ParamParser.parse(written, sources.home());
    }
    String text = sources.environment().expand(written.text());
    Param param =
        isValue.test(text)
            ? new Param.Choice(List.of(text), Param.Choice.Type.TEXT)
            : ParamParser.parse(written.with(text), sources.home());
    if (holdsValues(param)) {
      section.conceal(PARAM.named(key), text);
    } else {
      section.show(key, text);
    }
    return param;
  }

  /** Other generators take only the ends of a range, a length or the name of a file. */
  private static boolean holdsValues(Param param) {
    Param single = Param.single(param);
    return single instanceof Param.Quoted quoted
        ? holdsValues(quoted.number())
        : single instanceof Param.Choice || single instanceof Param.Computed;
  }

  /** Each file is read once, for all the columns that are wanted of it. */
  Map<String, CsvTable> files() {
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
}
