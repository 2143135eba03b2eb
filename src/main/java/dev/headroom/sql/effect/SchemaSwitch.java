package dev.headroom.sql.effect;

import dev.headroom.sql.VendorNames;
import dev.headroom.sql.Words;
import java.util.ArrayList;
import java.util.List;

/** Recognises the statements after which a name may lead to another table than before. */
final class SchemaSwitch {
  private SchemaSwitch() {}

  static boolean isIn(Words words) {
    return !words.definesRoutine() && words.indexes().anyMatch(index -> isAt(words, index));
  }

  /** The schemas of {@code use shop} or {@code set search_path = a, b}; empty for other forms. */
  static List<String> targets(Words words) {
    int at =
        switch (words.is(0, "set") ? words.at(1) : words.at(0)) {
          case "use" -> 1;
          case "schema" -> 2;
          case VendorNames.SEARCH_PATH -> 3;
          default -> words.size();
        };
    List<String> schemas = new ArrayList<>();
    for (; at < words.size(); at += 2) {
      if (!(words.isName(at) || words.at(at).matches("'.+'")) || !words.is(at + 1, "", ",")) {
        return List.of();
      }
      schemas.add(words.tokens().get(at).text());
    }
    return isIn(words) ? schemas : List.of();
  }

  private static boolean isAt(Words words, int index) {
    return (words.is(index - 1, "", ";") && words.is(index, "use", "set schema"))
        || (words.is(index, VendorNames.SEARCH_PATH, "'" + VendorNames.SEARCH_PATH + "'")
            && words.is(0, "set", "select"))
        || words.is(index, "set " + VendorNames.CURRENT_SCHEMA);
  }
}
