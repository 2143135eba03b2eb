package dev.headroom.importer;

import static java.util.stream.Collectors.toMap;

import dev.headroom.sql.literal.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Counts the transactions of each type, and keeps a random sample of each in bounded memory. Not
 * thread-safe.
 */
final class TypeSamples {
  private static final int MOST_TYPES = 4_000;
  private static final int MOST_STATEMENTS = 200;
  private static final int MOST_VALUES = 1_000;
  private static final long MOST_BYTES = 80_000_000;
  private static final int SMALLEST_SAMPLE = 100;

  /**
   * A statement that commits by itself cannot choose its table with `if`, so each {@code suffix} is
   * a type.
   */
  private record Key(List<Shape.Work> shapes, LoggedTransaction.Ending ending, String suffix) {}

  static final class Type {
    final List<LoggedTransaction> sample = new ArrayList<>();
    long count;
    long statements;
    private long bytes;
  }

  private final Map<Key, Type> types = new LinkedHashMap<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Census census;
  private int sampleSize = 4_000;
  private long bytes;

  TypeSamples(Census census) {
    this.census = census;
  }

  void add(LoggedTransaction transaction) {
    Key key = keyOf(transaction);
    Type type = types.get(key);
    if (type == null) {
      if (key.shapes().size() > MOST_STATEMENTS
          || transaction.calls().stream()
                  .collect(
                      toMap(LoggedTransaction.Call::shape, call -> call.values().size(), Math::max))
                  .values()
                  .stream()
                  .mapToInt(Integer::intValue)
                  .sum()
              > MOST_VALUES) {
        census.omit(Omission.TOO_LONG, transaction.calls().size());
        return;
      }
      type = new Type();
      types.put(key, type);
    }
    type.count++;
    type.statements += transaction.calls().size();
    if (type.sample.size() >= sampleSize && random.nextLong(type.count) < sampleSize) {
      removeOne(type);
    }
    if (type.sample.size() < sampleSize) {
      type.sample.add(transaction);
      account(type, transaction.bytes());
    }
    while (types.size() > MOST_TYPES || bytes > MOST_BYTES) {
      makeRoom();
    }
  }

  /** The most frequent first. */
  List<Type> all() {
    return types.values().stream().sorted(Comparator.comparingLong(type -> -type.count)).toList();
  }

  private static Key keyOf(LoggedTransaction transaction) {
    List<Shape.Work> shapes = new ArrayList<>();
    Block.fold(transaction.shapes()).forEach(block -> shapes.addAll(block.shapes()));
    String suffix = "";
    if (transaction.ending() == LoggedTransaction.Ending.AUTOCOMMIT) {
      for (Literal value : transaction.calls().get(0).values()) {
        suffix = value.form() == Literal.Form.SUFFIX ? value.text() : suffix;
      }
    }
    return new Key(shapes, transaction.ending(), suffix);
  }

  private void makeRoom() {
    if (types.size() <= MOST_TYPES
        && sampleSize > (types.size() > MOST_STATEMENTS ? SMALLEST_SAMPLE : 1)) {
      sampleSize /= 2;
      for (Type type : types.values()) {
        while (type.sample.size() > sampleSize) {
          removeOne(type);
        }
      }
      return;
    }
    Set<Type> rarest = Set.copyOf(all().subList(types.size() / 2, types.size()));
    for (Type type : rarest) {
      census.omit(Omission.RARE, type.statements);
      bytes -= type.bytes;
    }
    types.values().removeAll(rarest);
  }

  private void removeOne(Type type) {
    int last = type.sample.size() - 1;
    Collections.swap(type.sample, random.nextInt(last + 1), last);
    account(type, -type.sample.remove(last).bytes());
  }

  private void account(Type type, long more) {
    type.bytes += more;
    bytes += more;
  }
}
