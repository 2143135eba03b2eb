package dev.headroom.config.yaml;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.text.BadInputException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with a workload, so that all of it is reported at once. */
public final class Problems {
  private static final int MOST = 100;

  private record Problem(Node.Place place, String message) {}

  private final Set<Problem> found = new LinkedHashSet<>();
  private final Set<Secret> secrets = new LinkedHashSet<>();

  /** Masks these in every problem, also in those that have been noted. */
  public void hide(List<Secret> more) {
    secrets.addAll(more);
  }

  public List<Secret> hidden() {
    return List.copyOf(secrets);
  }

  /** At a line of some SQL, counted from 0. */
  public void add(Sql sql, int line, String message) {
    add(new Node.Place(sql.source(), sql.at(line, "").firstLine()), message);
  }

  /** Throws once there are more than anyone would read. */
  public void add(Node.Place place, String message) {
    found.add(new Problem(place, message.replaceAll("\\p{Cc}", " ")));
    if (found.size() == MOST) {
      found.add(
          new Problem(new Node.Place(place.label(), 0), "reading stopped here; fix these first"));
      throwIfAny();
    }
  }

  /** In the order of their lines, and then those that have none. */
  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new BadInputException(
          found.stream()
              .sorted(
                  Comparator.comparing((Problem problem) -> problem.place().line() == 0)
                      .thenComparing(problem -> problem.place().line()))
              .map(
                  problem ->
                      problem.place().label()
                          + ": "
                          + Secrets.mask(problem.message(), secrets.stream()))
              .collect(joining("\n")));
    }
  }

  public boolean any() {
    return !found.isEmpty();
  }
}
