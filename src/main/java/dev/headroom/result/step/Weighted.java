package dev.headroom.result.step;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parts of a whole, each with its weight, such as windows with their seconds. */
record Weighted<T>(List<Part<T>> parts, double total) {
  record Part<T>(T value, double weight) {}

  static <T> Weighted<T> of(List<T> values, ToDoubleFunction<T> weight) {
    return new Weighted<>(
        values.stream().map(value -> new Part<>(value, weight.applyAsDouble(value))).toList(),
        values.stream().mapToDouble(weight).sum());
  }

  /** Empty unless half of the whole has it, since a smaller part says little about the rest. */
  <R> Optional<Weighted<R>> having(Function<T, @Nullable R> property) {
    List<Part<R>> known =
        parts.stream()
            .flatMap(
                part ->
                    Stream.ofNullable(property.apply(part.value()))
                        .map(value -> new Part<>(value, part.weight())))
            .toList();
    double weight = known.stream().mapToDouble(Part::weight).sum();
    return weight > 0 && weight >= total / 2
        ? Optional.of(new Weighted<>(known, weight))
        : Optional.empty();
  }

  /** With each weight multiplied, as to weigh a time by the operations that took it. */
  Weighted<T> times(ToDoubleFunction<T> factor) {
    List<Part<T>> scaled =
        parts.stream()
            .map(
                part ->
                    new Part<>(part.value(), part.weight() * factor.applyAsDouble(part.value())))
            .toList();
    return new Weighted<>(scaled, scaled.stream().mapToDouble(Part::weight).sum());
  }

  /** The items of the parts' lists, by key. A part that lacks one counts as zero in its means. */
  <K, R> Map<K, Weighted<R>> items(Function<T, Collection<R>> list, Function<R, K> key) {
    Map<K, Weighted<R>> byKey = new LinkedHashMap<>();
    for (Part<T> part : parts) {
      for (R item : list.apply(part.value())) {
        byKey
            .computeIfAbsent(key.apply(item), first -> new Weighted<>(new ArrayList<>(), total))
            .parts()
            .add(new Part<>(item, part.weight()));
      }
    }
    return byKey;
  }

  double exactMean(ToDoubleFunction<T> figure) {
    return parts.stream()
            .mapToDouble(part -> part.weight() * figure.applyAsDouble(part.value()))
            .sum()
        / total;
  }

  double mean(ToDoubleFunction<T> figure) {
    return Rounding.fine(exactMean(figure));
  }

  @Nullable Double meanIfKnown(Function<T, @Nullable Double> figure) {
    return this.<Double>having(figure).map(known -> known.mean(value -> value)).orElse(null);
  }

  Stream<T> values() {
    return parts.stream().map(Part::value);
  }

  T last() {
    return parts.get(parts.size() - 1).value();
  }
}
