package dev.headroom.expr;

import static dev.headroom.expr.Values.fraction;
import static dev.headroom.expr.Values.whole;
import static dev.headroom.text.BadValueException.require;
import static java.util.Map.entry;

import dev.headroom.random.Rng;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The functions of pgbench. */
final class Functions {
  private static final int MOST_ARGUMENTS = 16;

  /** If {@code seeded}, its last argument is a seed, which has a default. */
  record Builtin(
      int least,
      int most,
      boolean seeded,
      BiFunction<List<Object>, Scope, @Nullable Object> body) {}

  @FunctionalInterface
  private interface Distribution {
    /** From 0 to just under {@code count}. */
    long draw(UniformRandomProvider random, long count, double parameter);
  }

  static final Map<String, Builtin> ALL =
      Map.ofEntries(
          entry("abs", fixed(1, of -> abs(of.get(0)))),
          entry("debug", fixed(1, of -> of.get(0))),
          entry("double", real(x -> x)),
          entry("exp", real(StrictMath::exp)),
          entry("greatest", extreme(Operators.either(Math::max, (a, b) -> a > b ? a : b))),
          entry("hash", hash(Hashes::murmur2)),
          entry("hash_fnv1a", hash(Hashes::fnv1a)),
          entry("hash_murmur2", hash(Hashes::murmur2)),
          entry("int", fixed(1, of -> whole(of.get(0)))),
          entry("least", extreme(Operators.either(Math::min, (a, b) -> a < b ? a : b))),
          entry("ln", real(StrictMath::log)),
          entry("mod", fixed(2, of -> Operators.of("%").apply(of.get(0), of.get(1)))),
          entry("permute", new Builtin(2, 3, true, (of, scope) -> permute(of))),
          entry("pi", fixed(0, of -> Math.PI)),
          entry("pow", fixed(2, Functions::power)),
          entry("power", fixed(2, Functions::power)),
          entry("random", random(2, (random, count, unused) -> random.nextLong(count))),
          entry("random_exponential", random(3, Distributions::exponential)),
          entry("random_gaussian", random(3, Distributions::gaussian)),
          entry("random_zipfian", random(3, Distributions::zipfian)),
          entry("sqrt", real(Math::sqrt)));

  private Functions() {}

  private static Builtin fixed(int arguments, Function<List<Object>, Object> body) {
    return new Builtin(arguments, arguments, false, (of, scope) -> body.apply(of));
  }

  private static Builtin real(DoubleUnaryOperator body) {
    return fixed(1, of -> body.applyAsDouble(fraction(of.get(0))));
  }

  private static Builtin extreme(BinaryOperator<Object> of2) {
    return new Builtin(1, MOST_ARGUMENTS, false, (of, scope) -> of.stream().reduce(of.get(0), of2));
  }

  private static Builtin hash(LongBinaryOperator body) {
    return new Builtin(
        1, 2, true, (of, scope) -> body.applyAsLong(whole(of.get(0)), whole(of.get(1))));
  }

  private static Builtin random(int arguments, Distribution shape) {
    return new Builtin(arguments, arguments, false, (of, scope) -> draw(of, shape, scope.random));
  }

  private static long draw(List<Object> of, Distribution shape, Rng random) {
    long low = whole(of.get(0));
    long high = whole(of.get(1));
    require(low <= high, "the range of a random number ends before it starts");
    require(high - low + 1 > 0, "the range of a random number is too large");
    return low + shape.draw(random::nextLong, high - low + 1, fraction(of.get(of.size() - 1)));
  }

  private static long permute(List<Object> of) {
    return Hashes.permute(whole(of.get(0)), whole(of.get(1)), whole(of.get(2)));
  }

  private static Object abs(Object value) {
    if (Values.numeric(value) instanceof Long whole) {
      return Math.abs(whole);
    }
    return Math.abs(fraction(value));
  }

  /** In C, 1 to any power is 1. */
  private static Object power(List<Object> of) {
    double base = fraction(of.get(0));
    double exponent = fraction(of.get(1));
    return base == 1 ? 1.0 : StrictMath.pow(base, exponent);
  }
}
