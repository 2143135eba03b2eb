package dev.headroom.importer;

import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A parameter of a type, while the places that share its value are gathered. */
final class Variable {
  final String name;

  /** It was found in the first. */
  final List<Slot> slots = new ArrayList<>();

  /** Null unless it follows from an earlier one. */
  final @Nullable Relation relation;

  final @Nullable Variable earlier;

  /** Whether an expression uses it. */
  boolean computed;

  Variable(String name, Slot slot, @Nullable Relation relation, @Nullable Variable earlier) {
    this.name = name;
    this.relation = relation;
    this.earlier = earlier;
    add(slot);
  }

  boolean isNumber() {
    return slot().form() != Literal.Form.LIST
        && slot().present().stream().allMatch(ValueFit::isNumber);
  }

  /** Its first value, if it numbers the rounds of its loop. */
  OptionalLong countsFrom() {
    Long first = slot().values().get(0).get(0).whole();
    if (first == null || Math.abs(first) > 1 || slot().isSteady()) {
      return OptionalLong.empty();
    }
    return slot().values().stream()
            .allMatch(
                rounds ->
                    IntStream.range(0, rounds.size())
                        .allMatch(
                            round -> Objects.equals(rounds.get(round).whole(), first + round)))
        ? OptionalLong.of(first)
        : OptionalLong.empty();
  }

  /** Whether the other is one more condition of the statement that looks this one up. */
  boolean isLookedUpWith(Variable other, ParameterUse lookup) {
    ParameterUse use = other.slot().use();
    return slot().form() != Literal.Form.LIST
        && other.slot().form() != Literal.Form.LIST
        && !other.computed
        && other.slot().statement() == slot().statement()
        && use.role() == ParameterUse.Role.EQUAL
        && use.knowsColumn()
        && use.table().equals(lookup.table());
  }

  Slot slot() {
    return slots.get(0);
  }

  /** What is done with it says something of the one that it follows from too. */
  void add(Slot slot) {
    slots.add(slot);
    if (earlier != null) {
      earlier.computed = true;
      earlier.add(slot);
    }
  }
}
