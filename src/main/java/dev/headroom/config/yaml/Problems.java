package dev.headroom.config.yaml;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.text.BadInputException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects what is wrong with a workload, so that all of it is reported at once. */
public final class Problems {
  private static final int MOST = 100;

  private record Problem(Node.Place place, String message) {
    /** Problems without a line come last. */
    int order() {
      return place.line() == 0 ? Integer.MAX_VALUE : place.line();
    }
  }

  /** Private values, which are masked in every problem, also in those that have been noted. */
  public final Set<Secret> secrets = new LinkedHashSet<>();

  private final Set<Problem> found = new LinkedHashSet<>();

  /** At a line of some SQL, counted from 0. */
  public void add(Sql sql, int line, String message) {
    add(new Node.Place(sql.source(), sql.at(line, "").firstLine()), message);
  }

  /** Throws once there are more than anyone would read. */
  public void add(Node.Place place, String message) {
    found.add(new Problem(place, message.replaceAll("\\p{Cc}", " ")));
    if (found.size() == MOST) {
      add(new Node.Place(place.label(), 0), "reading stopped here; fix these first");
      throwIfAny();
    }
  }

  public void throwIfAny() {
    if (any()) {
      throw new BadInputException(
          found.stream()
              .sorted(Comparator.comparingInt(Problem::order))
              .map(each -> each.place.label() + ": " + Secrets.mask(each.message, secrets.stream()))
              .collect(joining("\n")));
    }
  }

  public boolean any() {
    return !found.isEmpty();
  }
}
