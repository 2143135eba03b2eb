package dev.headroom.importer.fit;

import com.google.common.collect.Lists;
import dev.headroom.importer.privacy.LiteralFilter;
import dev.headroom.importer.privacy.PublicValues;
import dev.headroom.importer.privacy.RangeRounding;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The logged numbers of one parameter, and the generator for them that reveals no private one. */
final class LoggedNumbers {
  private static final Pattern IN_GENERATOR = Pattern.compile("-?\\d++(\\.\\d++)?");
  private static final int MOST_DIGITS = 18;

  private final List<BigDecimal> values;
  private final LiteralFilter filter;
  private final boolean exact;

  /** {@code harmless} if each of them is known not to be private. */
  LoggedNumbers(List<BigDecimal> values, boolean harmless, LiteralFilter filter) {
    this.values = values;
    this.filter = filter;
    this.exact = harmless || filter.keepsAll();
  }

  /** Whether the numbers are dates such as 19850412. */
  boolean areDates() {
    return values.stream().allMatch(number -> TimeFit.isDateInDigits(number.toString()));
  }

  /** Empty if no generator can both hide them and keep to the numbers that they are among. */
  Optional<NumberFit> fit() {
    if (values.stream().anyMatch(number -> number.scale() != 0 || number.precision() > MOST_DIGITS)
        || (!exact && (areDates() || values.stream().anyMatch(RangeRounding::isLong)))) {
      return Optional.empty();
    }
    List<Long> whole = Lists.transform(values, BigDecimal::longValue);
    return exact
        ? Optional.of(new NumberFit(whole, RangeRounding.NONE))
        : RangeRounding.inward(whole).map(rounding -> new NumberFit(whole, rounding));
  }

  String generator() {
    String generator =
        fit().map(NumberFit::generator).orElseGet(() -> RangeRounding.outward(values, exact));
    Set<BigDecimal> logged = new TreeSet<>(values);

    IN_GENERATOR
        .matcher(generator)
        .results()
        .map(point -> new BigDecimal(point.group()))
        // To say that a rounded point is a logged value would undo the rounding.
        .filter(point -> logged.contains(point) && (exact || PublicValues.number(point)))
        .forEach(filter.kept().numbers()::add);
    return generator;
  }
}
