package dev.headroom.importer.fit;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.headroom.importer.privacy.PublicValues;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** How the values of one place follow from those of an earlier one. */
sealed interface Relation {
  int MOST_COMPARED = 400;

  record Same() implements Relation {}

  record Negated() implements Relation {}

  record Offset(long difference) implements Relation {}

  /** The two ends of a range. */
  record Above(List<Long> differences) implements Relation {}

  static Optional<Relation> between(Slot earlier, Slot later, boolean keepsAll) {
    if (holds(earlier, later, Literal::sameAs)) {
      return Optional.of(new Same());
    }
    if (holds(
        earlier, later, (a, b) -> b.text().equals(Strings.CS.removeStart("-" + a.text(), "--")))) {
      return Optional.of(new Negated());
    }
    Long step = difference(earlier.values().get(0).get(0), later.values().get(0).get(0));
    if (step == null || later.values().size() < 5) {
      return Optional.empty();
    }
    // With the one value, any other difference would give away the second.
    if ((keepsAll || PublicValues.number(BigDecimal.valueOf(step)))
        && holds(earlier, later, (a, b) -> step.equals(difference(a, b)))) {
      return Optional.of(new Offset(step));
    }
    if (later.use().role() != ParameterUse.Role.RANGE
        || !later.use().equals(earlier.use())
        || !later.statement().equals(earlier.statement())) {
      return Optional.empty();
    }
    List<Long> widths =
        paired(earlier, later, (a, b) -> requireNonNullElse(difference(a, b), -1L)).toList();
    return Collections.min(widths) >= 0 ? Optional.of(new Above(widths)) : Optional.empty();
  }

  /** A chance match is no rule, and a few exceptions do not break one. */
  private static boolean holds(
      Slot earlier, Slot later, BiFunction<Literal, Literal, Boolean> rule) {
    int allowed = Math.min(MOST_COMPARED, later.values().size()) / 100;
    return paired(earlier, later, rule).filter(kept -> !kept).skip(allowed).findAny().isEmpty();
  }

  /** Combines values that were sent together. The earlier slot is in no loop, or in the same. */
  private static <T> Stream<T> paired(
      Slot earlier, Slot later, BiFunction<Literal, Literal, T> both) {
    int count = later.values().size();
    return Stream.iterate(0, at -> at < count, at -> at + 1 + count / MOST_COMPARED)
        .flatMap(
            at ->
                Streams.zip(
                    Streams.stream(Iterables.cycle(earlier.values().get(at))),
                    later.values().get(at).stream(),
                    both));
  }

  private static @Nullable Long difference(Literal from, Literal to) {
    Long start = from.whole();
    Long end = to.whole();
    return start == null || end == null ? null : end - start;
  }
}
