package dev.headroom.importer;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.hipparchus.stat.correlation.SpearmansCorrelation;

/**
 * Chooses the source of one parameter by its logged values, and by what the statements do with it.
 */
final class ValueFit {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?+([eE][-+]?\\d\\d?)?");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern LOCAL_DATE =
      Pattern.compile("\\d\\d?([-./])\\d\\d?\\1((?:19|20)\\d\\d)( [\\d:]++)?");
  private static final Pattern JSON_STRING = Pattern.compile("\"[^\"]*+\"");
  private static final Pattern KEY_COLUMN = Pattern.compile("(?i).*id\\W?");
  private static final int MOST_KEPT_CHOICES = 40;
  private static final BigDecimal HIGHEST_KEY = BigDecimal.valueOf(90_000_000_000_000_000L);

  /** Production has gone on inserting since the log. */
  private static final long KEY_MARGIN = 10_000_000;

  /** Fewer values tell nothing of a range. */
  static final int FEWEST = 10;

  private final List<Slot> slots;
  private final List<Literal> values;
  private final Multiset<String> counts;
  private final Privacy privacy;
  private final TimeFit times;

  /** The first of the slots has the values, and the others have the same or follow from them. */
  ValueFit(List<Slot> slots, Privacy privacy, TimeFit times) {
    this.slots = slots;
    this.values = slots.get(0).present();
    this.counts = HashMultiset.create(Lists.transform(values, Literal::text));
    this.privacy = privacy;
    this.times = times;
  }

  /** With {@code computed}, an expression uses it, so it must be a number. */
  Source source(boolean computed) {
    if (values.stream().allMatch(ValueFit::isNumber)) {
      return number(computed);
    }
    if (counts.elementSet().size() <= MOST_KEPT_CHOICES
        && values.stream()
            .allMatch(
                value ->
                    value.isComplete()
                        && Privacy.isWritable(value.text())
                        && value.form() != Literal.Form.BYTES)
        && ((privacy.keepsAll() && !isUnique())
            || counts.elementSet().stream().allMatch(Harmless::text))) {
      values.forEach(privacy::keep);
      return new Source.Generator(Choices.of(counts, ValueFit::quoted).replace("${", "$${"));
    }
    Optional<ParameterUse> lookup = lookup();
    if (lookup.isEmpty() && counts.elementSet().stream().allMatch(Intervals::isOne)) {
      return new Source.Generator(Choices.of(rounded(Intervals::rounded), ValueFit::quoted));
    }
    if (lookup.isPresent() && !(isUnique() && isInserted(lookup.get()))) {
      return new Source.Keys(lookup.get());
    }
    return times
        .generator(counts.elementSet(), slots.stream().anyMatch(slot -> slot.use().isStored()))
        .<Source>map(Source.Generator::new)
        .orElseGet(this::text);
  }

  static boolean isNumber(Literal value) {
    return value.form() != Literal.Form.BYTES
        && value.isComplete()
        && NUMBER.matcher(value.text()).matches();
  }

  /** Whether a number must go as text, since the log had it so or does not tell. */
  static boolean goesAsText(Literal.Form form, ParameterUse use) {
    return form == Literal.Form.QUOTED
        || (form == Literal.Form.BOUND
            && !use.isStored()
            && !KEY_COLUMN.matcher(use.column()).matches());
  }

  private Source number(boolean computed) {
    List<BigDecimal> numbers = values.stream().map(value -> new BigDecimal(value.text())).toList();
    boolean whole =
        numbers.stream()
            .allMatch(
                number -> number.scale() == 0 && number.toBigInteger().bitLength() < Long.SIZE);
    Optional<ParameterUse> inserted = whole ? newKey(numbers) : Optional.empty();
    if (inserted.isPresent()) {
      long highest = Collections.max(numbers).min(HIGHEST_KEY).max(BigDecimal.ZERO).longValue();
      return new Source.NewKey(inserted.get(), Rounding.up(highest + KEY_MARGIN));
    }
    boolean harmless =
        numbers.stream().allMatch(number -> Harmless.number(number, slots.get(0).use()));
    LoggedNumbers logged = new LoggedNumbers(numbers, harmless, privacy);
    Optional<Source> real =
        computed
            ? Optional.empty()
            : fromCopy(logged, numbers, whole, harmless || privacy.keepsAll());
    if (real.isPresent()) {
      return real.get();
    }
    String generator =
        logged.areDates() && !privacy.keepsAll()
            ? Choices.of(rounded(date -> times.rounded("", date).orElseThrow()), String::valueOf)
            : logged.generator();
    boolean isKey =
        values.get(0).form() == Literal.Form.BOUND
            && slots.stream().anyMatch(slot -> KEY_COLUMN.matcher(slot.use().column()).matches());
    boolean asText =
        !computed
            && !isKey
            && slots.stream()
                .anyMatch(slot -> goesAsText(slot.present().get(0).form(), slot.use()));
    return new Source.Generator(asText ? "quoted(" + generator + ")" : generator);
  }

  /** Where a generated number would match no row, or break a foreign key. */
  private Optional<Source> fromCopy(
      LoggedNumbers logged, List<BigDecimal> numbers, boolean whole, boolean exact) {
    Optional<NumberFit> fit = logged.fit();
    boolean misses = fit.isEmpty() || (!exact && fit.get().hasFewValues());
    if (lookup().isPresent()
        && (whole ? misses || fit.orElseThrow().hasGaps() || values.size() < FEWEST : !exact)) {
      return Optional.of(new Source.Keys(lookup().get()));
    }
    // A long number that never recurs may have to be unique.
    boolean refers = !isUnique() || numbers.stream().noneMatch(Rounding::isLong);
    return slots.stream()
        .map(Slot::use)
        .filter(use -> whole && misses && !exact && use.isStored() && use.knowsColumn())
        .filter(use -> logged.areDates() || (refers && KEY_COLUMN.matcher(use.column()).matches()))
        .findFirst()
        .map(Source.ColumnValues::new);
  }

  /**
   * A key is new if it grows with time, or is its table's own id and does not replace a deleted
   * row. One that recurs must start rows in two tables, as an order's number does within its
   * district.
   */
  private Optional<ParameterUse> newKey(List<BigDecimal> numbers) {
    List<ParameterUse> inserts =
        slots.stream()
            .map(Slot::use)
            .filter(use -> use.role() == ParameterUse.Role.INSERTED)
            .toList();
    if (inserts.isEmpty() || slots.stream().anyMatch(slot -> slot.verb().equals("delete"))) {
      return Optional.empty();
    }
    boolean grows =
        numbers.size() >= FEWEST
            && new SpearmansCorrelation()
                    .correlation(
                        numbers.stream().mapToDouble(BigDecimal::doubleValue).toArray(),
                        IntStream.range(0, numbers.size()).asDoubleStream().toArray())
                > 0.8;
    Optional<ParameterUse> own = inserts.stream().filter(ParameterUse::isOwnId).findFirst();
    boolean isNew =
        isUnique()
            ? grows || own.isPresent()
            : grows && inserts.stream().map(ParameterUse::table).distinct().count() > 1;
    return isNew ? own.or(() -> Optional.of(inserts.get(0))) : Optional.empty();
  }

  private Source text() {
    if (all(UUID) && isUnique()) {
      return new Source.Generator("uuid");
    }
    boolean structured =
        counts.elementSet().stream().allMatch(text -> text.startsWith("{") || text.startsWith("["));
    Optional<ParameterUse> column =
        slots.stream().map(Slot::use).filter(ParameterUse::knowsColumn).findFirst();
    boolean stored = slots.stream().anyMatch(slot -> slot.use().isStored());
    if (column.isPresent() && (structured || !stored || isRepeated())) {
      return new Source.ColumnValues(column.get());
    }
    if (all(UUID) || structured) {
      return new Source.Generator(structured ? "choice('{}')" : "uuid", true);
    }
    if (all(LOCAL_DATE)) {
      // The first of January is a date whether the day or the month comes first.
      return new Source.Generator(
          Choices.of(
              rounded(date -> LOCAL_DATE.matcher(date).replaceFirst("01$101$1$2")),
              ValueFit::quoted),
          true);
    }
    if (all(JSON_STRING)) {
      return new Source.Generator("choice('\"x\"')", true);
    }
    Lengths lengths =
        Lengths.of(
            values.stream()
                .mapToInt(
                    value ->
                        value.form() == Literal.Form.BYTES ? value.length() / 2 : value.length()));
    return new Source.Generator("text(" + lengths.arguments() + ")", !stored || isRepeated());
  }

  /** The column in which it is looked up. */
  private Optional<ParameterUse> lookup() {
    return slots.stream()
        .map(Slot::use)
        .filter(use -> use.role() == ParameterUse.Role.EQUAL && use.knowsColumn())
        .findFirst();
  }

  private boolean isInserted(ParameterUse lookup) {
    return slots.stream()
        .map(Slot::use)
        .anyMatch(
            use -> use.role() == ParameterUse.Role.INSERTED && use.table().equals(lookup.table()));
  }

  /** An even sample of the values, each rounded. */
  private Multiset<String> rounded(UnaryOperator<String> rounding) {
    Multiset<String> rounded = HashMultiset.create();
    for (int at = 0; at < values.size(); at += 1 + values.size() / MOST_KEPT_CHOICES) {
      rounded.add(rounding.apply(values.get(at).text()));
    }
    return rounded;
  }

  private boolean isRepeated() {
    return 2 * counts.elementSet().size() <= values.size();
  }

  /** Apart from a retry here and there. */
  private boolean isUnique() {
    return counts.elementSet().size() >= 0.99 * values.size();
  }

  private boolean all(Pattern pattern) {
    return values.stream()
        .allMatch(
            value -> value.form() != Literal.Form.BYTES && pattern.matcher(value.text()).matches());
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
