package dev.headroom.plan;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects what is wrong with a workload, so that all of it is reported at once. */
final class Problems {
  private static final int MOST = 100;

  private record Problem(Node.Place place, String message) {}

  private final Set<Problem> found = new LinkedHashSet<>();

  /** Throws once there are more than anyone would read. */
  void add(Node.Place place, String message) {
    found.add(new Problem(place, message.replaceAll("\\p{Cc}", " ")));
    if (found.size() == MOST) {
      found.add(
          new Problem(
              new Node.Place(place.label(), Integer.MAX_VALUE),
              "reading stopped here; mend these first"));
      throwIfAny();
    }
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new BadPlanException(
          found.stream()
              .sorted(Comparator.comparingInt(problem -> problem.place().order()))
              .map(problem -> problem.place().label() + ": " + problem.message())
              .toList());
    }
  }
}
