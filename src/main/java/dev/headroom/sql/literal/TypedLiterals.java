package dev.headroom.sql.literal;

import dev.headroom.sql.Syntax;
import dev.headroom.sql.Words;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A string may follow its type, as in {@code date '2024-01-31'}. A parameter may not. */
public final class TypedLiterals {
  private static final Pattern TYPE =
      Pattern.compile(
          "(?i)(?<![\\w.@$])(time(?:stamp)? with(?:out)? time zone|double precision|[a-z_][\\w.]*+) ?$");
  private static final Pattern FIELDS =
      Pattern.compile("(?i) ?(year|month|day|hour|minute|second)( to [a-z]++)?\\b");
  private static final Set<String> TIMES = Set.of("date", "time", "timestamp");
  private static final Set<String> BEFORE_VALUES =
      Words.set(
          """
          all and as asymmetric between both by case collate default distinct else escape first
          following for from groups having ilike in is key leading like limit next not offset on
          or passing path placing range returning rows select similar symmetric then to trailing
          using value variadic when where zone""");

  private TypedLiterals() {}

  /** Whether a word before a value is its type. Only one syntax allows more than those of time. */
  private static boolean isType(String word, Syntax syntax) {
    return syntax.has(Syntax.Trait.ESCAPE_STRINGS)
        ? !BEFORE_VALUES.contains(word)
        : TIMES.contains(word) && !syntax.has(Syntax.Trait.BATCHES);
  }

  /**
   * Appends a parameter to the SQL, in a cast if that ends with a type. Returns what is left of
   * {@code next}, the SQL that follows the parameter.
   */
  public static String append(StringBuilder sql, String parameter, String next, Syntax syntax) {
    Matcher type =
        TYPE.matcher(sql)
            .useTransparentBounds(true)
            .region(Math.max(0, sql.length() - 140), sql.length());
    String name = type.find() ? type.group(1).toLowerCase(Locale.ROOT) : "";
    if (name.isEmpty() || !isType(name, syntax)) {
      sql.append(parameter);
      return next;
    }
    Matcher fields = FIELDS.matcher(next);
    String unit = name.equals("interval") && fields.lookingAt() ? fields.group() : "";
    boolean datetime = name.equals("timestamp") && syntax.has(Syntax.Trait.BACKSLASHES);
    String target = datetime ? "datetime(6)" : (type.group(1) + " " + unit.strip()).strip();
    sql.setLength(type.start());
    sql.append("cast(%s as %s)".formatted(parameter, target));
    return next.substring(unit.length());
  }
}
