package dev.headroom.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Where a word stands in its innermost brackets.
 *
 * @param function the word before the brackets
 * @param position the number of commas before the word
 * @param clause the last keyword in the brackets that starts one, or empty
 */
public record Nesting(String function, int position, String clause) {
  private static final Set<String> CLAUSES =
      Words.set(
          "select from where by having window limit offset fetch for union except intersect update set values returning ;");

  /** In the brackets of these functions, FROM comes before a value. */
  private static final Set<String> WITH_FROM = Words.set("extract substring trim overlay");

  /** One for each word. */
  public static List<Nesting> of(Words words) {
    List<Nesting> all = new ArrayList<>();
    Deque<Nesting> outer = new ArrayDeque<>();
    Nesting now = new Nesting("", 0, "");
    for (int index = 0; index < words.size(); index++) {
      all.add(now);
      String word = words.keywordAt(index);
      if (words.is(index, "(", "[")) {
        outer.push(now);
        now = new Nesting(words.at(index - 1), 0, "");
      } else if (words.is(index, ")", "]") && !outer.isEmpty()) {
        now = outer.pop();
      } else if (word.equals(",")) {
        now = new Nesting(now.function, now.position + 1, now.clause);
      } else if (CLAUSES.contains(word)
          && !WITH_FROM.contains(now.function)
          && !words.is(index - 1, "distinct from")) {
        now = new Nesting(now.function, now.position, word);
      }
    }
    return all;
  }
}
