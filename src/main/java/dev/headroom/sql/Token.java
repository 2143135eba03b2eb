package dev.headroom.sql;

import java.util.Locale;

/**
 * A piece of SQL. The tokens of a text, joined, are that text.
 *
 * @param line where it starts, counted from 0
 */
record Token(Kind kind, String text, int line) {
  enum Kind {
    SPACE,
    COMMENT,
    STRING,
    QUOTED_NAME,
    WORD,
    PARAMETER,
    SYMBOL,
    /** Many of the values of an insert in a dump, which are not worth a token each. */
    VALUES,
    /** Ends a statement, unless it is inside one's block. */
    SEMICOLON,
    /** Ends a statement wherever it is, and is never sent: GO, or what DELIMITER has named. */
    BREAK
  }

  boolean counts() {
    return kind != Kind.SPACE && kind != Kind.COMMENT;
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** In lower case, and without the colon of a parameter or the quotes of a name. */
  String name() {
    return (switch (kind) {
          case PARAMETER -> text.substring(1);
          case QUOTED_NAME -> text.substring(1, text.length() - 1);
          default -> text;
        })
        .toLowerCase(Locale.ROOT);
  }
}
