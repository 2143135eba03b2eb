package dev.headroom.importer;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import dev.headroom.expr.ParamGenerator;
import dev.headroom.log.EngineLogs;
import dev.headroom.sql.literal.Literal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each variable of one type its generator, with the further parameters that this needs. */
final class Parameters {
  private final List<Draft.Parameter> outer = new ArrayList<>();
  private final Names names;
  private final EngineLogs engine;
  private final Privacy privacy;
  private final TimeFit times;
  private final KeyQueries keyQueries;

  Parameters(Names names, EngineLogs engine, Privacy privacy, TimeFit times) {
    this.names = names;
    this.engine = engine;
    this.privacy = privacy;
    this.times = times;
    this.keyQueries = new KeyQueries(engine);
  }

  List<Draft.Parameter> outer() {
    return outer;
  }

  void declare(List<Variable> variables) {
    declare(variables, outer, () -> add(outer, "serial", "sequence"));
  }

  Draft.Loop loop(List<Long> rounds, List<Variable> variables, List<Draft.Step> body) {
    List<Draft.Parameter> inner = new ArrayList<>();
    List<String> lists = new ArrayList<>();
    // A sequence cannot be drawn in a step, so a loop that inserts keys runs over a list of them.
    Supplier<String> serial =
        () -> {
          if (lists.isEmpty()) {
            lists.add(
                add(outer, "serials", list(rounds.stream().mapToInt(Long::intValue), "sequence")));
          }
          return lists.get(0);
        };
    declare(variables, inner, serial);
    if (!lists.isEmpty()) {
      return new Draft.Loop("for-each", lists.get(0), inner, body);
    }
    return new Draft.Loop(
        "repeat",
        Set.copyOf(rounds).size() == 1
            ? rounds.get(0).toString()
            : ":" + add(outer, "rounds", new NumberFit(rounds, Rounding.NONE).generator()),
        inner,
        body);
  }

  /** {@code serial} names a parameter that never repeats. */
  private void declare(
      List<Variable> variables, List<Draft.Parameter> params, Supplier<String> serial) {
    Map<Variable, Source> sources = new LinkedHashMap<>();
    variables.stream()
        .filter(each -> each.relation == null && each.slot().form() != Literal.Form.SUFFIX)
        .forEach(
            each ->
                sources.put(each, new ValueFit(each.slots, privacy, times).source(each.computed)));
    Map<Variable, String> keys = keyQueries.of(sources);
    for (Variable variable : variables) {
      Source source = sources.get(variable);
      OptionalLong start = variable.countsFrom();
      String generator;
      if (source == null) {
        generator =
            variable.earlier == null
                ? tables(variable.slot())
                : derived(variable, variable.earlier, params);
      } else if (start.isPresent()) {
        outer.add(new Draft.Parameter(variable.name, Long.toString(start.getAsLong() - 1)));
        generator = ":" + variable.name + " + 1";
      } else {
        generator = keys.containsKey(variable) ? keys.get(variable) : generator(source, serial);
      }
      boolean list = variable.slot().form() == Literal.Form.LIST;
      params.add(
          new Draft.Parameter(
              variable.name,
              list
                  ? list(
                      variable.slot().values().stream()
                          .flatMap(List::stream)
                          .mapToInt(Literal::length),
                      generator)
                  : generator,
              guess(variable.slot(), source)));
    }
  }

  private static Draft.Guess guess(Slot slot, @Nullable Source source) {
    if (source instanceof Source.Generator plain) {
      return plain.guessed() ? Draft.Guess.RANDOM_TEXT : Draft.Guess.NONE;
    }
    return (source instanceof Source.Keys || source instanceof Source.ColumnValues)
            && !slot.use().isStored()
            && slot.present().size() >= ValueFit.FEWEST
            && slot.isConstant()
        ? Draft.Guess.OTHER_CONSTANT
        : Draft.Guess.NONE;
  }

  private String generator(Source source, Supplier<String> serial) {
    if (source instanceof Source.NewKey key) {
      String above =
          key.use().knowsColumn()
              ? ":"
                  + add(
                      outer,
                      "last_in_" + Names.plain(key.use().table(), "table"),
                      "query(select coalesce(max(%s), 0) from %s)"
                          .formatted(key.use().column(), key.use().table()))
              : Long.toString(key.start());
      return above + " + :" + serial.get();
    }
    if (source instanceof Source.ColumnValues values) {
      return "query("
          + engine.firstRows(
              false,
              "%1$s from %2$s where %1$s is not null"
                  .formatted(values.use().column(), values.use().table()),
              1000)
          + ")";
    }
    return ((Source.Generator) source).text();
  }

  private String derived(Variable variable, Variable earlier, List<Draft.Parameter> params) {
    if (variable.relation instanceof Relation.Offset offset) {
      return ":"
          + earlier.name
          + (offset.difference() < 0 ? " - " : " + ")
          + Math.abs(offset.difference());
    }
    return variable.relation instanceof Relation.Above above
        ? ":" + earlier.name + " + :" + add(params, variable.name + "_distance", distances(above))
        : "0 - :" + earlier.name;
  }

  private String distances(Relation.Above above) {
    List<BigDecimal> distances = Lists.transform(above.differences(), BigDecimal::valueOf);
    // A distance is no value of the log, so the summary does not list it.
    return new LoggedNumbers(
            distances,
            distances.stream().allMatch(Harmless::number),
            new Privacy(privacy.keepsAll()))
        .generator();
  }

  /** Only tables that have a statement may be drawn. */
  private static String tables(Slot slot) {
    List<Integer> numbers =
        Lists.transform(slot.present(), suffix -> Integer.valueOf(suffix.text()));
    return Choices.of(HashMultiset.create(numbers), String::valueOf);
  }

  private static String list(IntStream lengths, String item) {
    return "list(%s, %s)"
        .formatted(
            Lengths.of(lengths.map(length -> Math.min(length, ParamGenerator.MOST_ITEMS)))
                .arguments(),
            item);
  }

  private String add(List<Draft.Parameter> params, String wanted, String generator) {
    String name = names.take(wanted);
    params.add(new Draft.Parameter(name, generator));
    return name;
  }
}
