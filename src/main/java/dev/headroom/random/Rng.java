package dev.headroom.random;

/**
 * SplitMix64. It is written out here because stored data depends on the exact sequence, which the
 * JDK does not promise to keep, and because each user holds one. Not thread-safe.
 */
public final class Rng {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long state;

  private Rng(long state) {
    this.state = state;
  }

  /** The stream that belongs to a seed and a path under it, such as a table and a warehouse. */
  public static Rng of(long seed, String purpose, long number) {
    return new Rng(mix(mix(mix(seed) + purpose.hashCode()) + number * GOLDEN_GAMMA));
  }

  public long nextLong() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }

  /** Uniform, with both ends included. */
  public int between(int low, int high) {
    return low + (int) Math.multiplyHigh(nextLong() >>> 1, 2 * (high - low + 1L));
  }

  /** Uniform in [0, 1). */
  public double fraction() {
    return (nextLong() >>> 11) * 0x1.0p-53;
  }

  /** NURand (TPC-C 2.1.6), with its constant C. */
  public int nonUniform(int a, int low, int high, int c) {
    return ((between(0, a) | between(low, high)) + c) % (high - low + 1) + low;
  }

  /** Fills the start of an array with characters of an alphabet of at most 64. */
  public void fill(byte[] text, int length, byte[] alphabet) {
    // One draw is read as a fraction, whose first eight digits in the alphabet's base are uniform.
    long base = alphabet.length;
    for (int i = 0; i < length; ) {
      long fraction = nextLong() >>> 6;
      for (int end = Math.min(length, i + 8); i < end; i++) {
        fraction *= base;
        text[i] = alphabet[(int) (fraction >>> 58)];
        fraction &= (1L << 58) - 1;
      }
    }
  }

  public boolean percent(int chance) {
    return between(1, 100) <= chance;
  }

  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
