package dev.headroom.grow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.grow.plan.GrowthPlan;
import dev.headroom.grow.plan.KeyMapping;
import dev.headroom.grow.plan.TableGrowth;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The statements that copy a table's rows, from the forms in the engine's {@code grow.sql}.
 *
 * <p>That file also has {@code session}, and {@code analyze}; {@code begin} and {@code
 * begin-cycle}, which start a transaction; the queries {@code tables}, {@code partitions} and
 * {@code sequences}; {@code sequence-position} and {@code advance}; {@code digest}, which gives 32
 * hexadecimal digits; and {@code rules}, for the checks on a column.
 *
 * @param earlierTimes the size before this growth, which keeps its marks apart from earlier ones
 */
record GrowthSql(SqlScript forms, GrowthPlan plan, int earlierTimes) {
  /** For tables that must be filled together. With {@code withRows} false, they insert nothing. */
  List<String> inserts(List<TableGrowth> group, boolean withRows) {
    List<String> inserts = group.stream().map(table -> insert(table, withRows)).toList();
    String all =
        Streams.mapWithIndex(
                inserts.stream(), (insert, at) -> "copy_" + at + " as (" + insert + ")")
            .collect(joining(", "));
    return forms
        .find("one-statement")
        .filter(any -> group.size() > 1)
        .map(form -> List.of(form.replace("{inserts}", all)))
        .orElse(inserts);
  }

  /** One copy follows the other, so each lies on its pages as the original does. */
  private String insert(TableGrowth table, boolean withRows) {
    String rows =
        IntStream.range(1, table.factor())
            .mapToObj(
                copy ->
                    table.columns().keySet().stream()
                        .map(column -> value(table, column, plan.copyOf(table, column, copy)))
                        .collect(
                            joining(
                                ", ",
                                "select ",
                                " from " + table.source() + (withRows ? "" : " where 1 = 0"))))
            .collect(joining(" union all "));
    return StringUtils.replaceEach(
        forms.get("insert"),
        new String[] {"{table}", "{columns}", "{rows}"},
        new String[] {table.name(), String.join(", ", table.columns().values()), rows});
  }

  private String value(TableGrowth table, String name, int copy) {
    String column = requireNonNull(table.columns().get(name));
    KeyMapping mapping = table.mappings().get(name);
    if (copy == 0 || mapping == null) {
      return column;
    }
    Stream<String> types =
        table.references().stream()
            .filter(each -> each.columns().contains(name))
            .flatMap(each -> Stream.ofNullable(each.condition()));
    String condition =
        plan.isUniqueByHabit(table, name) ? column + " <> ''" : types.collect(joining(" or "));
    String mapped = mapped(table, name, mapping, copy);
    return condition.isEmpty()
        ? mapped
        : "case when %s then %s else %s end".formatted(condition, mapped, column);
  }

  private String mapped(TableGrowth table, String name, KeyMapping mapping, int copy) {
    String column = requireNonNull(table.columns().get(name));
    String mark = "g" + copy * earlierTimes + "-";
    String marked =
        forms.get("prefixed").replace("{marker}", "'" + mark + "'").replace("{column}", column);
    String digest = forms.get("digest").replace("{value}", marked);
    return switch (mapping.form()) {
      // Without a foreign key, a number such as 0 may stand for no parent.
      case NUMBER ->
          table.references().stream()
                  .anyMatch(
                      each ->
                          each.columns().contains(name)
                              && each.basis() != TableGrowth.Basis.FOREIGN_KEY)
              ? "case when %1$s between %2$s and %3$s then %1$s + %4$s else %1$s end"
                  .formatted(column, mapping.low(), mapping.high(), mapping.offset(copy))
              : column + " + " + mapping.offset(copy);
      case DAYS -> "%s - interval '%s' day".formatted(column, mapping.offset(copy));
      case TEXT ->
          mapping.high() + mark.length() <= mapping.size()
              ? marked
              : "case when char_length(%s) <= %s then %s else left(%s, %s) end"
                  .formatted(
                      column, mapping.size() - mark.length(), marked, digest, mapping.size());
      case UUID -> form("uuid-type", uuid(column, digest, "-"));
      case UUID_AS_TEXT -> uuid(column, digest, "-");
      case UUID_WITHOUT_HYPHENS -> uuid(column, digest, "");
      case UUID_AS_BYTES -> form("bytes-of-hex", uuid(column, digest, ""));
    };
  }

  /** With the digits of version 4, which some servers and applications check. */
  private static String uuid(String column, String digest, String hyphen) {
    return ("case when %1$s is not null then concat(left(%2$s, 8), '%3$s', substr(%2$s, 9, 4), '%3$s4', substr(%2$s, 14, 3),"
            + " '%3$s8', substr(%2$s, 18, 3), '%3$s', right(%2$s, 12)) end")
        .formatted(column, digest, hyphen);
  }

  private String form(String name, String value) {
    return forms.find(name).map(form -> form.replace("{value}", value)).orElse(value);
  }
}
