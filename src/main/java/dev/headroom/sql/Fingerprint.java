package dev.headroom.sql;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is left of a statement in a server's statistics, which hold no values. */
public final class Fingerprint {
  /** A minus may be part of a value, and a list of values may have any length. */
  private static final Set<String> SYMBOLS = Set.of("=", "<", ">", "+", "*", "/");

  /** Values, and the words that a server lists by a synonym. */
  private static final Pattern VALUE =
      Pattern.compile("\\d.*|true|false|null|distinct(row)?|now|current_timestamp");

  private Fingerprint() {}

  public static String of(Statement statement) {
    Words words = statement.words();
    return words
        .indexes()
        .filter(
            index ->
                words.isName(index) ? !isValue(words, index) : SYMBOLS.contains(words.at(index)))
        .mapToObj(index -> words.tokens().get(index).name())
        .collect(Collectors.joining(" "))
        .replace("< >", "=");
  }

  /** A driver's name for a parameter counts as a value, and so does the field of an extract. */
  private static boolean isValue(Words words, int index) {
    return VALUE.matcher(words.at(index)).matches()
        || words.is(index - 1, "@")
        || words.is(index - 2, "extract (");
  }
}
