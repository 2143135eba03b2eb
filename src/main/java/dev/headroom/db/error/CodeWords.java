package dev.headroom.db.error;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words of SQL that may raise an error. In its message, they are not the values of rows.
 *
 * @param hasStatements false where the statement that failed is not known
 */
public record CodeWords(Set<String> words, boolean hasStatements) {
  public static final CodeWords NONE = new CodeWords(Set.of(), false);

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_@]+");

  public static CodeWords of(List<String> statements, List<String> routines) {
    return new CodeWords(
        Stream.concat(statements.stream(), routines.stream())
            .flatMap(CodeWords::wordsOf)
            .collect(toUnmodifiableSet()),
        !statements.isEmpty());
  }

  /** Where the statement that failed is not known, any name may be one of its own. */
  boolean mayBeSql(String text) {
    return !hasStatements
        || wordsOf(text).allMatch(word -> words.contains(word) || word.matches("\\d+"));
  }

  boolean has(String text) {
    return wordsOf(text).allMatch(word -> words.contains(word) && !word.matches("\\d+"));
  }

  private static Stream<String> wordsOf(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group);
  }
}
