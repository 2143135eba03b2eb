package dev.headroom.workload.tpcc.data;

import static java.util.stream.Collectors.joining;

import dev.headroom.db.table.Table;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * The names of the workload's tables, indexes and procedures. With a prefix, a second load can
 * stand beside the usual one in the same schema.
 */
public record TpccNames(String prefix) {
  public static final TpccNames USUAL = new TpccNames("");

  /** Finds a name wherever it stands: one that was missed would lead to the user's own table. */
  private static final Pattern NAME =
      Pattern.compile(
          Arrays.stream(TpccTable.values())
              .map(TpccTable::tableName)
              .collect(joining("|", "\\b(?:headroom_\\w+|", ")\\b")),
          Pattern.CASE_INSENSITIVE);

  /** The tables of {@code selftest} stand beside the usual ones. */
  public static final TpccNames OF_SELFTEST = new TpccNames("selftest_");

  static boolean isTableOfHeadroom(String name) {
    return NAME.matcher(name.replaceFirst("(?i)^" + OF_SELFTEST.prefix, "")).matches();
  }

  /** SQL that is written with the usual names, with these in their place. */
  public String in(String sql) {
    return NAME.matcher(sql).replaceAll(prefix + "$0");
  }

  public Table of(TpccTable table) {
    return of(table.table());
  }

  Table of(Table table) {
    return new Table(
        prefix + table.name(),
        table.columns(),
        table.primaryKey(),
        table.indexes().stream()
            .map(index -> new Table.Index(prefix + index.name(), index.columns()))
            .toList(),
        table.hot());
  }
}
