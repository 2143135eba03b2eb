package dev.headroom.sql;

import java.util.Set;

/** What a statement's text says about the names of the columns that it gives. */
final class ResultColumns {
  private static final Set<String> START = Set.of("select", "returning", "output");
  private static final Set<String> END = Set.of("from", "into", "where", "values", "set");

  /** What they give is not in the text. */
  private static final Set<String> OPAQUE = Set.of("exec", "execute", "values", "(");

  /** These give nothing without a list of results. Any other verb may be a call. */
  private static final Set<String> SILENT =
      Set.of(
          "insert",
          "update",
          "delete",
          "set",
          "begin",
          "start",
          "savepoint",
          "lock",
          "create",
          "drop");

  /** What can follow a star that stands for all columns, and no star that multiplies. */
  private static final Set<String> AFTER_STAR = Set.of("", ";", ",", "from", "where", "values");

  private ResultColumns() {}

  /** Any name in a list of results counts, since engines name an expression after its parts. */
  static boolean mayInclude(Words words, String column, boolean plain) {
    if (OPAQUE.contains(words.at(0))) {
      return true;
    }
    boolean listing = false;
    boolean listed = false;
    int depth = 0;
    for (int index = 0; index < words.size(); index++) {
      String word = words.keywordAt(index);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (depth > 0) {
        continue;
      }
      if (word.equals("exec") || word.equals("execute")) {
        return true;
      } else if (START.contains(word)) {
        listing = true;
        listed = true;
      } else if (END.contains(word) && !words.at(index - 1).equals("distinct")) {
        listing = false;
      } else if (listing && names(words, index, column)) {
        return true;
      }
    }
    return !plain && !listed && !SILENT.contains(words.at(0));
  }

  private static boolean names(Words words, int index, String column) {
    Token token = words.tokens().get(index);
    return token.isName()
        ? token.name().equals(column)
        : token.text().equals("*") && AFTER_STAR.contains(words.at(index + 1));
  }
}
