package dev.headroom.analysis.compare;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.headroom.analysis.finding.Assessment;
import java.util.List;
import java.util.Optional;

/**
 * The best backend of a study, and those that it is set against.
 *
 * @param others the other backends with an answer, from the highest cutoff down
 */
public record Ranking(Study study, Assessment best, List<Assessment> others) {
  /** Empty if no backend has a cutoff. */
  public static Optional<Ranking> of(Study study) {
    List<Assessment> ranked = study.ranked();
    return ranked.stream()
        .findFirst()
        .map(best -> new Ranking(study, best, ranked.subList(1, ranked.size())));
  }

  /** The best against another. */
  public Difference lead(Assessment rival) {
    return study.difference(rival, best);
  }

  /** The first backend; or the weakest, if the best does not beat the first. */
  public Optional<Assessment> rival() {
    return others.stream()
        .min(comparingInt(Assessment::position))
        .filter(first -> first.position() < best.position() && lead(first).differs())
        .or(() -> others.stream().min(comparingDouble(each -> each.cutoff().estimateOrLow())));
  }

  /** The others that cannot be told from the best. */
  public List<Assessment> alike() {
    return others.stream().filter(each -> !lead(each).higher()).toList();
  }
}
