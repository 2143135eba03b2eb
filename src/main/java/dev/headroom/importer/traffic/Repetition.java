package dev.headroom.importer.traffic;

import java.util.ArrayList;
import java.util.List;

/** Statements that follow each other, once or several times in a row. */
public record Repetition(List<Shape.Work> shapes, int rounds) {
  private static final int LONGEST_LOOP = 12;

  /** At each place, the loop that takes in the most statements; and the shorter of two that tie. */
  public static List<Repetition> fold(List<Shape.Work> shapes) {
    List<Repetition> parts = new ArrayList<>();
    for (int start = 0; start < shapes.size(); start += parts.get(parts.size() - 1).length()) {
      Repetition best = at(shapes, start, shapes.subList(start, start + 1));
      for (int width = 2; width <= LONGEST_LOOP && start + 2 * width <= shapes.size(); width++) {
        Repetition loop = at(shapes, start, shapes.subList(start, start + width));
        best = loop.rounds > 1 && loop.length() > best.length() ? loop : best;
      }
      parts.add(best);
    }
    return parts;
  }

  /** The rounds of a body that follow each other from a place in a transaction. */
  public static Repetition at(List<Shape.Work> all, int start, List<Shape.Work> body) {
    int end = start;
    while (end < all.size() && all.get(end).equals(body.get((end - start) % body.size()))) {
      end++;
    }
    return new Repetition(body, (end - start) / body.size());
  }

  public int length() {
    return rounds * shapes.size();
  }
}
