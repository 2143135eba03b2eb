package dev.headroom.importer.fit;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import dev.headroom.expr.ParamGenerator;
import dev.headroom.importer.fit.DraftType.Guess;
import dev.headroom.importer.fit.DraftType.Parameter;
import dev.headroom.importer.privacy.LiteralFilter;
import dev.headroom.importer.privacy.RangeRounding;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.statementlog.EngineLogs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each variable of one type its generator, with the further parameters that this needs. */
record ParameterFit(
    UniqueNames names,
    KeyQueries keyQueries,
    LiteralFilter filter,
    TimeFit times,
    List<Parameter> outer) {
  ParameterFit(UniqueNames names, EngineLogs engine, LiteralFilter filter, TimeFit times) {
    this(names, new KeyQueries(engine), filter, times, new ArrayList<>());
  }

  void declare(List<DraftVariable> variables) {
    declare(variables, outer, () -> add(outer, "serial", "sequence"));
  }

  DraftType.Loop loop(List<Long> rounds, List<DraftVariable> variables, List<DraftType.Part> body) {
    List<Parameter> inner = new ArrayList<>();
    // A sequence cannot be drawn in a step, so a loop that inserts keys runs over a list of them.
    String all = list(rounds.stream().mapToInt(Long::intValue), "sequence");
    Map<String, String> serials = new HashMap<>();
    declare(variables, inner, () -> serials.computeIfAbsent("serials", as -> add(outer, as, all)));
    String list = serials.get("serials");
    if (list != null) {
      return new DraftType.Loop("for-each", list, inner, body);
    }
    String times =
        Set.copyOf(rounds).size() == 1
            ? rounds.get(0).toString()
            : ":" + add(outer, "rounds", new NumberFit(rounds, RangeRounding.NONE).generator());
    return new DraftType.Loop("repeat", times, inner, body);
  }

  /** {@code serial} names a parameter that never repeats. */
  private void declare(
      List<DraftVariable> variables, List<Parameter> params, Supplier<String> serial) {
    Map<DraftVariable, ValueSource> sources = new LinkedHashMap<>();
    for (DraftVariable each : variables) {
      if (each.derivation == null && each.slot().form() != Literal.Form.SUFFIX) {
        sources.put(each, new ValueFit(each.slots, filter, times).source(each.computed));
      }
    }
    Map<DraftVariable, String> keys = keyQueries.of(sources);
    for (DraftVariable variable : variables) {
      Slot slot = variable.slot();
      ValueSource source = sources.get(variable);
      OptionalLong start = variable.countsFrom();
      String generator;
      if (variable.derivation != null) {
        generator = derived(variable.name, variable.derivation, params);
      } else if (source == null) {
        generator = tables(slot);
      } else if (start.isPresent()) {
        outer.add(new Parameter(variable.name, Long.toString(start.getAsLong() - 1)));
        generator = ":" + variable.name + " + 1";
      } else {
        generator = keys.containsKey(variable) ? keys.get(variable) : generator(source, serial);
      }
      if (slot.form() == Literal.Form.LIST) {
        generator =
            list(slot.values().stream().flatMap(List::stream).mapToInt(Literal::length), generator);
      }
      params.add(new Parameter(variable.name, generator, guess(slot, source)));
    }
  }

  private static Guess guess(Slot slot, @Nullable ValueSource source) {
    if (source instanceof ValueSource.Generator plain) {
      return plain.guessed() ? Guess.RANDOM_TEXT : Guess.NONE;
    }
    return (source instanceof ValueSource.Keys || source instanceof ValueSource.ColumnValues)
            && !slot.use().isStored()
            && slot.present().size() >= Slot.FEWEST
            && slot.isConstant()
        ? Guess.OTHER_CONSTANT
        : Guess.NONE;
  }

  private String generator(ValueSource source, Supplier<String> serial) {
    if (source instanceof ValueSource.NewKey key) {
      String above =
          key.use().knowsColumn() ? ":" + highest(key.use()) : Long.toString(key.start());
      return above + " + :" + serial.get();
    }
    return source instanceof ValueSource.ColumnValues values
        ? keyQueries.ofColumn(values.use())
        : ((ValueSource.Generator) source).text();
  }

  private String highest(ParameterUse use) {
    String query = "query(select coalesce(max(" + use.column() + "), 0) from " + use.table() + ")";
    return add(outer, "last_in_" + UniqueNames.plain(use.table(), "table"), query);
  }

  private String derived(String name, DraftVariable.Derivation from, List<Parameter> params) {
    String earlier = ":" + from.earlier().name;
    if (from.relation() instanceof Relation.Offset offset) {
      return earlier + (offset.difference() < 0 ? " - " : " + ") + Math.abs(offset.difference());
    }
    return from.relation() instanceof Relation.Above above
        ? earlier + " + :" + add(params, name + "_distance", distances(above))
        : "0 - " + earlier;
  }

  private String distances(Relation.Above above) {
    List<BigDecimal> distances = Lists.transform(above.differences(), BigDecimal::valueOf);
    ParameterUse anywhere = new ParameterUse(ParameterUse.Role.OTHER, "", "");
    // A distance is no value of the log, so the summary does not list it.
    return LoggedNumbers.of(distances, anywhere, filter).generator(new HashSet<>());
  }

  /** Only tables that have a statement may be drawn. */
  private static String tables(Slot slot) {
    List<Integer> numbers =
        Lists.transform(slot.present(), suffix -> Integer.valueOf(suffix.text()));
    return GeneratorText.choice(HashMultiset.create(numbers), String::valueOf);
  }

  private static String list(IntStream lengths, String item) {
    IntStream allowed = lengths.map(length -> Math.min(length, ParamGenerator.MOST_ITEMS));
    return "list(%s, %s)".formatted(GeneratorText.lengths(allowed), item);
  }

  private String add(List<Parameter> params, String wanted, String generator) {
    String name = names.take(wanted);
    params.add(new Parameter(name, generator));
    return name;
  }
}
