package dev.headroom.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Suggests what a misspelt word was meant to be. */
public final class Spelling {
  private Spelling() {}

  public static Optional<String> nearest(String word, Collection<String> known) {
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance();
    return known.stream()
        .filter(
            candidate ->
                distance.apply(word, candidate) <= Math.max(1, candidate.length() / 3)
                    || word.startsWith(candidate))
        .min(Comparator.comparing(candidate -> distance.apply(word, candidate)));
  }

  /** The end of a sentence: the likely word, or failing that all of them. */
  public static String hint(String word, Collection<String> known) {
    return hint(word, known, "choose from " + String.join(", ", known));
  }

  public static String hint(String word, Collection<String> known, String otherwise) {
    return "; " + nearest(word, known).map(near -> "did you mean " + near + "?").orElse(otherwise);
  }
}
