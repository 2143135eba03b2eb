package dev.headroom.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table or a routine that a statement names. The words next to a name decide, since a log may
 * have too many shapes to parse, and queries of a catalog use the rarest syntax.
 *
 * @param name as it is written
 */
public record Mention(Kind kind, String name) {
  public enum Kind {
    TABLE,
    PROCEDURE,
    /** A function after FROM or JOIN. */
    TABLE_FUNCTION,
    /** Any other word before a bracket, which may also be a keyword or a type. */
    FUNCTION
  }

  /** In the order of the text, and without the names that the statement's WITH gives. */
  public static List<Mention> in(Words words) {
    Set<String> defined = new HashSet<>(Set.of("dual", "lateral"));
    words
        .indexes()
        .filter(
            at ->
                words.is(at - 1, "with", "recursive")
                    || words.is(at + 1, "as (", "as materialized"))
        .forEach(at -> defined.add(words.at(at)));
    List<Nesting> nesting = Nesting.of(words);
    List<Mention> mentions = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      int start = at;
      boolean isName = words.isName(at) || words.is(at, "#");
      at += words.is(at, "#") && words.isName(at + 1) ? 1 : 0;
      // SQL Server allows master..sysobjects.
      while (isName && words.is(at + 1, ".")) {
        at += words.isName(at + 2) ? 2 : 1;
      }
      if (isName && !words.is(start - 1, "@") && !defined.contains(words.at(start))) {
        String name =
            words.tokens().subList(start, at + 1).stream()
                .map(Token::text)
                .collect(Collectors.joining());
        kind(words, start, words.is(at + 1, "("), nesting.get(start).clause().equals("from"))
            .ifPresent(kind -> mentions.add(new Mention(kind, name)));
      }
    }
    return mentions;
  }

  private static Optional<Kind> kind(Words words, int at, boolean called, boolean inTables) {
    if (words.is(at - 1, "call", "exec", "execute")) {
      return Optional.of(Kind.PROCEDURE);
    }
    if (inTables && words.is(at - 1, "from", "join", ",") && !words.is(at - 2, "distinct")) {
      return Optional.of(called ? Kind.TABLE_FUNCTION : Kind.TABLE);
    }
    if (words.is(at - 1, "join", "into", "update") && !words.is(at - 2, "for", "key", "do")) {
      return Optional.of(Kind.TABLE);
    }
    return called ? Optional.of(Kind.FUNCTION) : Optional.empty();
  }
}
