package dev.headroom.report;

import static dev.headroom.report.Block.section;

import dev.headroom.analysis.Conditions;
import java.util.List;
import java.util.stream.IntStream;

/** The backends' servers, settings, pools and data, side by side. */
record ConditionTables(Conditions conditions) {
  Block all() {
    return table(conditions.all(), Block.Weight.PLAIN);
  }

  Block differences() {
    return conditions.backends().size() < 2
        ? Block.group()
        : section(
            "What differs besides the storage",
            conditions.differing().isEmpty()
                ? Block.paragraph(
                    "Nothing that was recorded: the server's version and settings, the pool and the starting data are the same.")
                : table(conditions.differing(), Block.Weight.WARNING));
  }

  private Block table(List<Conditions.Condition> rows, Block.Weight ofDurability) {
    Columns<Conditions.Condition> table = Columns.of(rows).text("Condition", row -> row.name());
    IntStream.range(0, conditions.backends().size())
        .forEach(
            at -> table.text(conditions.backends().get(at), row -> cell(row.values().get(at))));
    return table.table(row -> row.durability() ? ofDurability : Block.Weight.PLAIN);
  }

  private static String cell(List<String> values) {
    return values.isEmpty() ? Columns.UNKNOWN : String.join(", then ", values);
  }
}
