package dev.headroom.importer;

import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Decides which values of the log may be written to the workload, and remembers which were. */
final class Privacy {
  /**
   * What the workload has of the log's values.
   *
   * @param rounded whether its ranges are rounded
   * @param placeholders the constants that stand where a private value stood, as SQL
   */
  record Kept(
      List<String> texts, List<BigDecimal> numbers, boolean rounded, List<String> placeholders) {}

  /** As many as a flag has, such as x'01'. */
  private static final int MOST_HARMLESS_DIGITS = 2;

  /** What YAML refuses or takes for a line break, and the sign of bytes that were no text. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{FEFF}\\x{FFFD}-\\x{FFFF}&&[^\\t\\n]]");

  private final boolean keepsAll;
  private final Set<String> texts = new TreeSet<>();
  private final Set<BigDecimal> numbers = new TreeSet<>();
  private final Set<String> placeholders = new LinkedHashSet<>();

  Privacy(boolean keepsAll) {
    this.keepsAll = keepsAll;
  }

  boolean keepsAll() {
    return keepsAll;
  }

  /** For a value that a statement had in that place each time, so many times. */
  boolean allows(Literal value, ParameterUse use, int sightings) {
    if (!value.isComplete()
        || !isWritable(value.spelling().isEmpty() ? value.text() : value.spelling())) {
      return false;
    }
    if (keepsAll || value.form() == Literal.Form.NULL) {
      return true;
    }
    if (value.form() == Literal.Form.BYTES) {
      return value.length() <= MOST_HARMLESS_DIGITS;
    }
    return ValueFit.isNumber(value)
        ? Harmless.number(new BigDecimal(value.text()), use)
        : Harmless.text(value.text(), use, sightings);
  }

  /** Whether a workload file can hold it. */
  static boolean isWritable(String text) {
    return !UNWRITABLE.matcher(text).find();
  }

  void keep(Literal value) {
    if (ValueFit.isNumber(value)) {
      numbers.add(new BigDecimal(value.text()));
    } else if (value.form() != Literal.Form.NULL) {
      texts.add(value.text());
    }
  }

  void keepNumbers(Collection<BigDecimal> written) {
    numbers.addAll(written);
  }

  String placeholder(String sql) {
    placeholders.add(sql);
    return sql;
  }

  Kept kept() {
    return new Kept(List.copyOf(texts), List.copyOf(numbers), !keepsAll, List.copyOf(placeholders));
  }
}
