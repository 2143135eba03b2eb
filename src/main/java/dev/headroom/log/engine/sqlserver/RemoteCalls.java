package dev.headroom.log.engine.sqlserver;

import dev.headroom.log.Recent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the application's statement in what a driver wraps around it. Not thread-safe. */
final class RemoteCalls {
  record Call(String sql, boolean prepared) {}

  private record Prepared(String sql, String declarations) {}

  private static final int MOST_HANDLES = 5_000;
  private static final int LONGEST_KEPT = 10_000;
  private static final Pattern WRAPPER =
      Pattern.compile(
          "(?i)\\bexec(?:ute)?\\s++(?:sys\\.)?sp_(executesql|prepexec|prepare|execute|unprepare|reset_connection)\\b");
  private static final Pattern HANDLE = Pattern.compile("(?i)\\bset @p1=(\\d++)");
  private static final String QUOTED = "N?'(?:[^']++|'')*+'";
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "\\G\\s*+(?:(@\\w++)\\s*+=\\s*+)?("
              + QUOTED
              + "|[^,'\\s]++)(?:\\s++(?i:output))?\\s*+(,?)");
  private static final Pattern VARIABLE = Pattern.compile("(?<![@\\w])@\\w++");
  private static final Pattern VARIABLE_OR_QUOTED = Pattern.compile(QUOTED + "|" + VARIABLE);
  private static final Pattern USES_PARAMETER =
      Pattern.compile("(?is)(?!.*\\b(?:declare|exec|execute)\\b)[^']*?(?<![@\\w])@\\w");
  private static final Pattern IF_OPEN = Pattern.compile("(?i)^\\s*+IF @@TRANCOUNT > 0 ");
  private static final Pattern IMPLICIT = Pattern.compile("(?i)set implicit_transactions (on|off)");

  private final Map<String, Prepared> byHandle = Recent.map(MOST_HANDLES);

  /** With the JDBC driver's ways of ending a transaction put in the usual words. */
  static Call ofBatch(String batch) {
    String sql =
        IMPLICIT
            .matcher(IF_OPEN.matcher(batch).replaceFirst(""))
            .replaceAll(
                mode ->
                    ";set autocommit = " + (mode.group(1).equalsIgnoreCase("on") ? "0;" : "1;"));
    return new Call(sql.replace(" IF @@TRANCOUNT > 0 ", ";"), false);
  }

  /**
   * Null for one that is cut short, or was prepared before the log began. Its SQL is empty if it
   * runs none.
   */
  @Nullable Call unwrap(String session, String statement) {
    Matcher wrapper = WRAPPER.matcher(statement);
    if (!wrapper.find()) {
      return new Call(statement, true);
    }
    List<MatchResult> arguments = new ArrayList<>();
    Matcher next = ARGUMENT.matcher(statement.substring(wrapper.end()));
    int end = wrapper.end();
    for (boolean more = true; more && next.find(); more = !next.group(3).isEmpty()) {
      arguments.add(next.toMatchResult());
      end = wrapper.end() + next.end();
    }
    if (statement.substring(end).stripLeading().startsWith("'")) {
      return null;
    }
    String procedure = wrapper.group(1).toLowerCase(Locale.ROOT);
    return switch (procedure) {
      case "executesql" ->
          filled(new Prepared(text(arguments, 0), text(arguments, 1)), arguments, 2);
      case "execute" -> {
        Prepared known = byHandle.get(session + " " + text(arguments, 0));
        yield known == null ? null : filled(known, arguments, 1);
      }
      case "prepexec", "prepare" -> {
        Prepared prepared = new Prepared(text(arguments, 2), text(arguments, 1));
        Matcher handle = HANDLE.matcher(statement).region(0, wrapper.start());
        if (handle.find() && statement.length() <= LONGEST_KEPT) {
          byHandle.put(session + " " + handle.group(1), prepared);
        }
        yield procedure.equals("prepare") ? new Call("", true) : filled(prepared, arguments, 3);
      }
      default -> new Call("", true);
    };
  }

  /** Null if a parameter has no value. */
  private static @Nullable Call filled(Prepared prepared, List<MatchResult> arguments, int first) {
    List<String> declared =
        VARIABLE.matcher(prepared.declarations()).results().map(MatchResult::group).toList();
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int index = first; index < arguments.size() && index - first < declared.size(); index++) {
      MatchResult argument = arguments.get(index);
      values.put(
          argument.group(1) == null ? declared.get(index - first) : argument.group(1),
          argument.group(2));
    }
    if (prepared.sql().isEmpty()
        || values.size() < declared.size()
        || (declared.isEmpty() && USES_PARAMETER.matcher(prepared.sql()).lookingAt())) {
      return null;
    }
    return new Call(
        VARIABLE_OR_QUOTED
            .matcher(prepared.sql())
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(values.getOrDefault(found.group(), found.group()))),
        true);
  }

  private static String text(List<MatchResult> arguments, int index) {
    String written = index < arguments.size() ? arguments.get(index).group(2) : "";
    return written.endsWith("'")
        ? written.substring(written.indexOf('\'') + 1, written.length() - 1).replace("''", "'")
        : written;
  }
}
