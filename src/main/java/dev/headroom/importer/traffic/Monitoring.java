package dev.headroom.importer.traffic;

import dev.headroom.sql.Mention;
import dev.headroom.sql.Mention.Kind;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Words;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the statements that ask about the server, and touch none of the application's objects. */
final class Monitoring {
  /** What may stand before a bracket and is no routine of the application. */
  private static final Set<String> BUILT_IN =
      Words.set(
          """
          select from where and or not in as when then else case exists values on if is like any
          array over join union all lateral with cast convert coalesce nullif ifnull isnull
          extract substring trim overlay date_part now count sum min max avg round floor abs
          greatest least concat lower upper left replace split_part length age unnest
          generate_series varchar nvarchar char numeric decimal top""");

  private Monitoring() {}

  /**
   * A query of the catalog may call any function. Without a table, a function that is not known is
   * the application's.
   *
   * @param system finds the server's own objects
   */
  static boolean includes(Statement statement, Pattern system) {
    Words words = statement.words();
    String lower = statement.text().toLowerCase(Locale.ROOT);
    if (lower.contains("headroom_custom") || isPing(words)) {
      return true;
    }
    if (!system.matcher(lower).find()) {
      return false;
    }
    boolean readsCatalog = false;
    boolean callsRoutine = false;
    for (Mention mention : Mention.in(words)) {
      String name = mention.name().toLowerCase(Locale.ROOT);
      boolean function = mention.kind() == Kind.FUNCTION || mention.kind() == Kind.TABLE_FUNCTION;
      if (system.matcher(function ? name + "(" : name).find()) {
        readsCatalog |= mention.kind() != Kind.FUNCTION;
      } else if (function) {
        callsRoutine |= !BUILT_IN.contains(name);
      } else {
        return false;
      }
    }
    return readsCatalog || !callsRoutine;
  }

  /** Whether it is a query with no table and no function, such as SELECT 1. */
  private static boolean isPing(Words words) {
    return words.is(0, "select", "( select", "with")
        && !words.has("from")
        && Mention.in(words).stream().allMatch(each -> each.name().matches("(?i)select|as"));
  }
}
