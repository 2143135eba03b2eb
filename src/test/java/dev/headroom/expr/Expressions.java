package dev.headroom.expr;

import dev.headroom.Fuzz;
import dev.headroom.random.Rng;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** Expressions for tests. */
public final class Expressions {
  private static final List<String> WHOLE =
      List.of(
          "0",
          "1",
          "2",
          "7",
          "63",
          "1000",
          "4294967296",
          "9223372036854775807",
          "-9223372036854775808",
          ":i",
          ":default_seed",
          "null");
  private static final List<String> FRACTION =
      List.of("0.5", "2.5", "3.", ".1", "1e-7", "1.5E18", "pi()", ":d");

  private Expressions() {}

  public static final Map<String, Object> VARIABLES =
      Map.of("i", -12L, "d", 0.25, "default_seed", 99L);

  public static Scope scope(long seed) {
    Scope scope = new Scope(Rng.of(seed, "test", 0), 6, 42, false);
    scope.values.putAll(VARIABLES);
    return scope;
  }

  public static Object value(String text) {
    return Expression.parse(text).evaluate(scope(0));
  }

  /** Operators mostly go without brackets, so that their precedence counts. */
  public static String number(SplittableRandom random, int depth) {
    return depth == 0
        ? Fuzz.pick(random.nextInt(4) == 0 ? FRACTION : WHOLE, random)
        : fill(
            Fuzz.pick(
                List.of(
                    "N + N",
                    "N - N",
                    "N * N",
                    "N / N",
                    "N % N",
                    "N | N",
                    "N # N",
                    "N & N",
                    "(N << 3)",
                    "(N >> 5)",
                    "(N)",
                    "- N",
                    "+ N",
                    "~ N",
                    "abs(N)",
                    "int(N)",
                    "Double(N)",
                    "sqrt(abs(N))",
                    "ln(1 + abs(N))",
                    "exp(least(N, 9))",
                    "pow(N, 2)",
                    "power(2, N)",
                    "mod(N, N)",
                    "least(N, N, N)",
                    "greatest(N, N)",
                    "hash(N)",
                    "hash_murmur2(N, N)",
                    "hash_fnv1a(N, N)",
                    "permute(N, N)",
                    "permute(N, 1 + abs(N), N)",
                    "CASE WHEN B THEN N WHEN N THEN N END",
                    "case when B then N else N end"),
                random),
            random,
            depth);
  }

  public static String truth(SplittableRandom random, int depth) {
    return depth == 0
        ? Fuzz.pick(List.of("true", "FALSE", "null"), random)
        : fill(
            Fuzz.pick(
                List.of(
                    "N = N",
                    "N <> N",
                    "N != N",
                    "N < N",
                    "N <= N",
                    "N > N",
                    "N >= N",
                    "B and B",
                    "B or B",
                    "not B",
                    "(N is null)",
                    "(N notnull)",
                    "(N isnull)",
                    "((B) is not true)",
                    "((B) is false)"),
                random),
            random,
            depth);
  }

  private static String fill(String form, SplittableRandom random, int depth) {
    return Pattern.compile("\\b[NB]\\b")
        .matcher(form)
        .replaceAll(
            hole ->
                hole.group().equals("N")
                    ? number(random, random.nextInt(depth))
                    : truth(random, random.nextInt(depth)));
  }
}
