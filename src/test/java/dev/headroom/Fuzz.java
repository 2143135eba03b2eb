package dev.headroom;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** How the fuzz tests run. docs/development.md says how to run them for longer. */
public final class Fuzz {
  private Fuzz() {}

  /** Each seed is one round, so a failure names all that it takes to repeat it. */
  public static LongStream seeds(int usualRounds) {
    long first = Long.getLong("fuzz.seed", 0);
    return LongStream.range(first, first + Integer.getInteger("fuzz.rounds", usualRounds));
  }

  public static <T> T pick(List<T> options, SplittableRandom random) {
    return options.get(random.nextInt(options.size()));
  }
}
