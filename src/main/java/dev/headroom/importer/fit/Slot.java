package dev.headroom.importer.fit;

import com.google.common.collect.Lists;
import dev.headroom.sql.Statement;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.util.List;
import java.util.stream.Stream;

/**
 * One place for a value in a type's statements.
 *
 * @param statement the same object for the slots of one statement of the type
 * @param values for each sampled transaction in the order of time, one for each round of its loop
 */
record Slot(Statement statement, ParameterUse use, List<List<Literal>> values) {
  /** Fewer values tell nothing of a range. */
  static final int FEWEST = 10;

  /** The values, with the items in place of each list, and without nulls. */
  List<Literal> present() {
    return values.stream()
        .flatMap(List::stream)
        .flatMap(
            value -> value.form() == Literal.Form.LIST ? value.items().stream() : Stream.of(value))
        .filter(value -> value.form() != Literal.Form.NULL)
        .toList();
  }

  Literal.Form form() {
    return values.get(0).get(0).form();
  }

  boolean isMostlyNull() {
    return 2 * present().size() < values.stream().mapToInt(List::size).sum();
  }

  boolean isConstant() {
    return present().stream().map(Literal::text).distinct().limit(2).count() == 1;
  }

  /** Whether all rounds of a transaction have the same value. */
  boolean isSteady() {
    return values.stream().allMatch(rounds -> rounds.stream().allMatch(rounds.get(0)::sameAs));
  }

  Slot firstRounds() {
    return new Slot(statement, use, Lists.transform(values, rounds -> rounds.subList(0, 1)));
  }
}
