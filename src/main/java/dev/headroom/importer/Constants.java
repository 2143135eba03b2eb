package dev.headroom.importer;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multisets;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.sql.parse.ParameterUse.Role;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the values that stay in the SQL: as they were logged, or a placeholder if private. */
final class Constants {
  private final Syntax syntax;
  private final Privacy privacy;
  private final TimeFit times;

  Constants(Syntax syntax, Privacy privacy, TimeFit times) {
    this.syntax = syntax;
    this.privacy = privacy;
    this.times = times;
  }

  /** Empty if it must be a parameter. {@code previous} is the slot before it in its statement. */
  Optional<String> of(Slot slot, @Nullable Slot previous) {
    if (slot.isMostlyNull()) {
      return Optional.of("null");
    }
    if (slot.form() == Literal.Form.LIST) {
      return list(slot);
    }
    ParameterUse use = slot.use();
    Literal value = commonest(slot.present());
    // Some names of types are also those of functions, whose arguments are data.
    boolean isSyntax =
        use.role().isSyntax() && (use.role() != Role.SIZE || ValueFit.isNumber(value));
    // A key that a few transactions share is no constant.
    boolean tooFew =
        slot.present().size() < ValueFit.FEWEST
            && (use.isOwnId() || (use.role() == Role.EQUAL && use.knowsColumn()));
    if (!isSyntax && (tooFew || !slot.isConstant())) {
      return Optional.empty();
    }
    if (privacy.allows(value, use, slot.values().size())) {
      return Optional.of(written(value, use));
    }
    if (use.role() == Role.RANGE
        || (use.role() == Role.OTHER && TimeFit.isDateInDigits(value.text()))) {
      String start =
          previous != null && previous.use().equals(use) && previous.isConstant()
              ? previous.present().get(0).text()
              : "";
      return times.rounded(start, value.text()).map(text -> sql(text, value, use));
    }
    return placeholder(value, use, isSyntax).map(privacy::placeholder);
  }

  private static Literal commonest(List<Literal> values) {
    String text =
        Multisets.copyHighestCountFirst(
                LinkedHashMultiset.create(Lists.transform(values, Literal::text)))
            .iterator()
            .next();
    return values.stream().filter(value -> value.text().equals(text)).findFirst().orElseThrow();
  }

  private Optional<String> list(Slot slot) {
    Literal list = slot.values().get(0).get(0);
    boolean fixed =
        slot.present().size() >= ValueFit.FEWEST
            && list.length() == list.items().size()
            && slot.values().stream().flatMap(List::stream).allMatch(list::sameAs)
            && list.items().stream()
                .allMatch(item -> privacy.allows(item, slot.use(), slot.values().size()));
    return fixed
        ? Optional.of(
            list.items().stream()
                .map(item -> written(item, slot.use()))
                .collect(Collectors.joining(", ")))
        : Optional.empty();
  }

  private String written(Literal value, ParameterUse use) {
    privacy.keep(value);
    if (value.form() == Literal.Form.NULL) {
      return "null";
    }
    if (!value.spelling().isEmpty()) {
      return value.spelling();
    }
    return sql(value.text(), value, use);
  }

  private String sql(String text, Literal like, ParameterUse use) {
    return ValueFit.isNumber(like) && !ValueFit.goesAsText(like.form(), use)
        ? text
        : syntax.quoted(text);
  }

  /**
   * Only where no column can give a value, and a parameter may not do: a server cannot tell its
   * type there, or that two expressions with it are the same.
   */
  private Optional<String> placeholder(Literal value, ParameterUse use, boolean isSyntax) {
    if (ValueFit.isNumber(value)) {
      return isSyntax || List.of(Role.ROWS, Role.LABEL, Role.OTHER).contains(use.role())
          ? Optional.of(
              sql(Rounding.constant(new BigDecimal(value.text())).toPlainString(), value, use))
          : Optional.empty();
    }
    if (!isSyntax && (use.role() != Role.LABEL || TimeFit.isMoment(value.text()))) {
      return Optional.empty();
    }
    String text = value.text();
    String masked = "x".repeat(value.length());
    return Optional.of(
        syntax.quoted(
            switch (use.role()) {
              case TIME_ZONE -> "UTC";
              case JSON_PATH ->
                  text.startsWith("$")
                      ? "$." + masked
                      : text.startsWith("{") ? "{" + masked + "}" : masked;
              default -> masked;
            }));
  }
}
