package dev.headroom.expr;

import static dev.headroom.text.BadValueException.require;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128StarStar;

/** Hashes that give the very numbers of pgbench 15 and later, as data may be loaded by those. */
final class Hashes {
  private static final long MURMUR = 0xc6a4a7935bd1e995L;
  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;
  private static final int ROUNDS = 6;

  private Hashes() {}

  /** MurmurHash64A of one word. The libraries' versions take only 32 bits of seed. */
  static long murmur2(long value, long seed) {
    long hash = (seed ^ (MURMUR << 3)) ^ (folded(value * MURMUR) * MURMUR);
    return folded(folded(hash * MURMUR) * MURMUR);
  }

  private static long folded(long bits) {
    return bits ^ (bits >>> 47);
  }

  static long fnv1a(long value, long seed) {
    long hash = FNV_BASIS ^ seed;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      hash = (hash ^ ((value >>> shift) & 0xff)) * FNV_PRIME;
    }
    return hash;
  }

  /** Each round shuffles the lowest 2^bits places, then as many of the highest, and shifts all. */
  static long permute(long value, long size, long seed) {
    require(size > 0, "the size of a permutation must be above 0");
    if (size == 1) {
      return 0;
    }
    SplitMix64 seeds = new SplitMix64(seed);
    UniformRandomProvider random = new XoRoShiRo128StarStar(seeds.nextLong(), seeds.nextLong());
    int bits = Long.numberOfTrailingZeros(Long.highestOneBit(size));
    long last = size - 1;
    long place = Long.remainderUnsigned(value, size);
    for (int round = 0; round < ROUNDS; round++) {
      place = last - shuffled(last - shuffled(place, bits, random), bits, random);
      place = Long.remainderUnsigned(place + upTo(last, random), size);
    }
    return place;
  }

  private static long shuffled(long place, int bits, UniformRandomProvider random) {
    long mask = (1L << bits) - 1;
    long mixed = ((place * (random.nextLong() | 1)) ^ random.nextLong()) & mask;
    return place > mask ? place : ((mixed << 1) | (mixed >>> (bits - 1))) & mask;
  }

  private static long upTo(long most, UniformRandomProvider random) {
    long drawn;
    do {
      drawn = random.nextLong() >>> Long.numberOfLeadingZeros(most);
    } while (drawn > most);
    return drawn;
  }
}
