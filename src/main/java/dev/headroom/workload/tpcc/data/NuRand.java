package dev.headroom.workload.tpcc.data;

import dev.headroom.random.Rng;
import java.util.List;
import java.util.stream.IntStream;

/** The non-uniform random function (2.1.6), with its constant C. */
public record NuRand(int a, int low, int high, int c) {
  private static final List<String> SYLLABLES =
      List.of("BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING");
  private static final List<String> LAST_NAMES =
      IntStream.range(0, 1000)
          .mapToObj(
              n -> SYLLABLES.get(n / 100) + SYLLABLES.get(n / 10 % 10) + SYLLABLES.get(n % 10))
          .toList();

  public static NuRand customers(long seed) {
    return new NuRand(
        1023, 1, Scale.CUSTOMERS, Rng.of(seed, "C for customers", 0).between(0, 1023));
  }

  public static NuRand items(long seed) {
    return new NuRand(8191, 1, Scale.ITEMS, Rng.of(seed, "C for items", 0).between(0, 8191));
  }

  public static NuRand namesForLoad(long seed) {
    return names(Rng.of(seed, "C for loaded names", 0).between(0, 255));
  }

  /** A run must favour other names than the load did, by a distance that 2.1.6.1 fixes. */
  public static NuRand namesForRun(long seed, int loadC) {
    int[] allowed =
        IntStream.rangeClosed(0, 255)
            .filter(
                c -> {
                  int distance = Math.abs(c - loadC);
                  return distance >= 65 && distance <= 119 && distance != 96 && distance != 112;
                })
            .toArray();
    return names(allowed[Rng.of(seed, "C for names", 0).between(0, allowed.length - 1)]);
  }

  private static NuRand names(int c) {
    return new NuRand(255, 0, 999, c);
  }

  /** The last name that a number from 0 to 999 spells (4.3.2.3). */
  public static String lastName(int number) {
    return LAST_NAMES.get(number);
  }

  public int next(Rng random) {
    return random.nonUniform(a, low, high, c);
  }
}
