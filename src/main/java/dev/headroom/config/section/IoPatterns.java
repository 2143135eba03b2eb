package dev.headroom.config.section;

import com.google.common.collect.Streams;
import dev.headroom.config.model.IoPattern;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The patterns that have names. docs/probe.md lists them. */
public final class IoPatterns {
  private static final int KIB = 1024;
  private static final int MIB = 1024 * KIB;
  private static final List<String> FAMILIES = List.of("small-db", "cloud", "forum", "cache");

  static final List<IoPattern> DEFAULT =
      Streams.concat(
              random("data-read", 8 * KIB, 100, 1, 4, 16, 64),
              random("data-write", 8 * KIB, 0, 32),
              Stream.of(new IoPattern("commit-log", 8 * KIB, 0, 1, 1, false, true)),
              sequential("scan", MIB, 100, 8))
          .toList();

  private static final List<IoPattern> ALL =
      Streams.concat(
              DEFAULT.stream(),
              random("small-db-4k", 4 * KIB, 68, 1, 2, 4, 8),
              random("small-db-8k", 8 * KIB, 68, 1, 2, 4, 8),
              random("cloud-4k-100", 4 * KIB, 100, 32),
              random("cloud-4k-90", 4 * KIB, 90, 32),
              random("cloud-4k-70", 4 * KIB, 70, 32),
              random("cloud-16k-100", 16 * KIB, 100, 32),
              random("cloud-16k-90", 16 * KIB, 90, 32),
              random("cloud-16k-70", 16 * KIB, 70, 32),
              sequential("cloud-2m-read", 2 * MIB, 100, 32),
              sequential("forum-1m-read", MIB, 100, 1),
              sequential("forum-1m-write", MIB, 0, 1),
              random("forum-4k-read", 4 * KIB, 100, 1),
              random("forum-4k-write", 4 * KIB, 0, 1),
              random("cache-8k", 8 * KIB, 90, 32),
              random("cache-4k-read", 4 * KIB, 100, 256),
              random("cache-4k-write", 4 * KIB, 0, 256))
          .toList();

  private IoPatterns() {}

  public static List<String> names() {
    return Streams.concat(
            Stream.of("default", "all"), FAMILIES.stream(), ALL.stream().map(IoPattern::name))
        .distinct()
        .toList();
  }

  /** Takes one of {@link #names}. */
  static List<IoPattern> named(String name) {
    return switch (name) {
      case "default" -> DEFAULT;
      case "all" -> ALL;
      default ->
          ALL.stream()
              .filter(each -> each.name().equals(name) || each.name().startsWith(name + "-"))
              .toList();
    };
  }

  private static Stream<IoPattern> random(String name, int block, int readPercent, int... depths) {
    return IntStream.of(depths)
        .mapToObj(depth -> new IoPattern(name, block, readPercent, depth, 1, true, false));
  }

  private static Stream<IoPattern> sequential(String name, int block, int readPercent, int depth) {
    return Stream.of(new IoPattern(name, block, readPercent, depth, 1, false, false));
  }
}
