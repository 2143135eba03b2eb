package dev.headroom.importer.fit;

import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A parameter of a type, while the places that share its value are gathered. */
final class DraftVariable {
  /** How a variable follows from an earlier one. */
  record Derivation(DraftVariable earlier, Relation relation) {}

  final String name;

  /** The places that have its value, or one that follows from it. It was found in the first. */
  final List<Slot> slots = new ArrayList<>();

  final @Nullable Derivation derivation;

  /** Whether an expression uses it. */
  boolean computed;

  DraftVariable(String name, Slot slot, @Nullable Derivation derivation) {
    this.name = name;
    this.derivation = derivation;
    add(slot);
  }

  boolean isNumber() {
    return slot().form() != Literal.Form.LIST
        && slot().present().stream().allMatch(Literal::isNumber);
  }

  /** The variable's first value, if it numbers the rounds of its loop. */
  OptionalLong countsFrom() {
    Long first = slot().values().get(0).get(0).whole();
    if (first == null || Math.abs(first) > 1 || slot().isSteady()) {
      return OptionalLong.empty();
    }
    for (List<Literal> rounds : slot().values()) {
      for (int round = 0; round < rounds.size(); round++) {
        if (!Objects.equals(rounds.get(round).whole(), first + round)) {
          return OptionalLong.empty();
        }
      }
    }
    return OptionalLong.of(first);
  }

  /** Whether the other is one more condition of the statement that looks this one up. */
  boolean isLookedUpWith(DraftVariable other, ParameterUse lookup) {
    ParameterUse use = other.slot().use();
    return slot().form() != Literal.Form.LIST
        && other.slot().form() != Literal.Form.LIST
        && !other.computed
        && other.slot().statement().equals(slot().statement())
        && use.isLookup()
        && use.table().equals(lookup.table());
  }

  Slot slot() {
    return slots.get(0);
  }

  /** A use of a variable also says something of the variable that it follows from. */
  void add(Slot slot) {
    slots.add(slot);
    if (derivation != null) {
      derivation.earlier.computed = true;
      derivation.earlier.add(slot);
    }
  }
}
