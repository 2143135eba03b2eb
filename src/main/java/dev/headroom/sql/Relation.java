package dev.headroom.sql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * A table or a view that a statement creates.
 *
 * @param kind as a DROP needs it, such as {@code materialized view}
 * @param name as it was written, with its schema and its quotes
 */
public record Relation(String kind, String name) {
  /** Temporary tables are not among these, as they go with their session. */
  private static final Set<String> MODIFIERS =
      Set.of("or", "replace", "alter", "unlogged", "materialized", "cached", "memory", "virtual");

  static List<Relation> createdBy(Words words) {
    return words.definesRoutine()
        ? List.of()
        : IntStream.range(0, words.size())
            .filter(index -> words.keywordAt(index).equals("create"))
            .mapToObj(index -> after(words, index))
            .flatMap(Optional::stream)
            .toList();
  }

  private static Optional<Relation> after(Words words, int create) {
    int at = create + 1;
    while (MODIFIERS.contains(words.at(at))) {
      at++;
    }
    if (!words.at(at).equals("table") && !words.at(at).equals("view")) {
      return Optional.empty();
    }
    String kind = (words.at(at - 1).equals("materialized") ? "materialized " : "") + words.at(at);
    do {
      at++;
    } while (List.of("if", "not", "exists").contains(words.at(at)));
    StringJoiner name = new StringJoiner(".");
    for (boolean more = true; more && words.isName(at); at += 2) {
      name.add(words.tokens().get(at).text());
      more = words.at(at + 1).equals(".");
    }
    return name.length() == 0 ? Optional.empty() : Optional.of(new Relation(kind, name.toString()));
  }

  @Override
  public String toString() {
    return kind + " " + name;
  }
}
