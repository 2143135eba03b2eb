package dev.headroom.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a backend's {@code storage} section, and the options of {@code probe}, which say the same.
 */
public final class StorageReader {
  private static final long USUAL_SIZE = 4_000_000_000L;
  private static final Duration USUAL_TIME = Duration.ofSeconds(30);
  private static final Duration USUAL_PRECONDITION = Duration.ofMinutes(30);

  private static final Kind<Long> FILE_SIZE =
      Kind.SIZE.require(bytes -> bytes >= 16_000_000, "must be at least 16MB");
  private static final Kind<Integer> BLOCK = new Kind<>(Sizes::parseBlock, bytes -> bytes + "B");
  private static final Kind<Duration> TIME =
      Kind.SECONDS.require(time -> !time.isZero(), "must be at least 1s");
  private static final Kind<String> DIRECTORY =
      Kind.TEXT.require(text -> !text.isEmpty(), "must name a directory");

  private StorageReader() {}

  public static List<String> patternNames() {
    return IoPatterns.names();
  }

  /** An option that was left out is null. */
  public static ProbePlan ofOptions(
      String directory,
      @Nullable String size,
      @Nullable String time,
      List<String> patterns,
      boolean precondition,
      @Nullable String limit) {
    Problems problems = new Problems();
    Map<String, Node.Field> fields = new LinkedHashMap<>();
    BiConsumer<String, @Nullable String> option =
        (key, text) -> {
          if (text != null) {
            Node.Place place = new Node.Place("--" + key, 0);
            fields.put(key, new Node.Field(place, new Node.Text(place, text)));
          }
        };
    option.accept("size", size);
    option.accept("time", time);
    option.accept("precondition", precondition || limit != null ? "true" : null);
    option.accept("precondition-limit", limit);
    Node.Place place = new Node.Place("--pattern", 0);
    if (!patterns.isEmpty()) {
      fields.put(
          "patterns",
          new Node.Field(
              place,
              new Node.Items(
                  place,
                  patterns.stream()
                      .map(text -> Overrides.valueOf(text, place, problems))
                      .toList())));
    }
    Section section =
        Section.root(new Node.Fields(place, fields), new Environment(Map.of()), problems);
    ProbePlan plan = probe(section, directory);
    section.finish();
    problems.throwIfAny();
    return plan;
  }

  /** A monitor's directory is a path on its own host, so it is left as it is written. */
  static Backend.Storage read(Section section, Path home, boolean onMonitor) {
    SsdCache cache = section.has("cache") ? cache(section.section("cache")) : null;
    if (cache != null && section.keys().size() == 1) {
      return new Backend.Storage(null, cache);
    }
    Kind<String> kind =
        onMonitor
            ? DIRECTORY
            : new Kind<>(text -> Kind.path(home).parser().apply(text).toString(), text -> text);
    String written = section.required("directory", DIRECTORY, "/var/lib/postgresql");
    return new Backend.Storage(
        probe(section, section.unlisted("directory", kind).stream().findFirst().orElse(written)),
        cache);
  }

  private static ProbePlan probe(Section section, String directory) {
    long size = section.get("size", FILE_SIZE, USUAL_SIZE);
    Duration time = section.get("time", TIME, USUAL_TIME);
    List<IoPattern> patterns = patterns(section);
    patterns.stream()
        .filter(pattern -> (long) pattern.blockBytes() * pattern.queue() > size)
        .findFirst()
        .ifPresent(
            pattern ->
                section.refuse(
                    "size", "is less than " + pattern.name() + " keeps in flight; raise it"));
    boolean precondition =
        section.get("precondition", Kind.BOOLEAN, section.has("precondition-limit"));
    Duration shortest = time.multipliedBy(ProbePlan.SETTLING_ROUNDS);
    Duration limit =
        section
            .optional(
                "precondition-limit",
                TIME.require(
                    given -> given.compareTo(shortest) >= 0,
                    "must allow for "
                        + ProbePlan.SETTLING_ROUNDS
                        + " rounds of "
                        + Durations.show(time)
                        + "; make it "
                        + Durations.show(shortest)
                        + " or more"))
            .orElse(Collections.max(List.of(USUAL_PRECONDITION, shortest)));
    return new ProbePlan(directory, size, time, patterns, precondition ? limit : null);
  }

  private static List<IoPattern> patterns(Section section) {
    if (!section.has("patterns")) {
      return IoPatterns.DEFAULT;
    }
    Set<String> taken = new HashSet<>(IoPatterns.names());
    return section
        .wordsOrSections(
            "patterns",
            Kind.choice(IoPatterns.names(), name -> name),
            IoPatterns::named,
            own -> ownPattern(own, taken))
        .stream()
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private static List<IoPattern> ownPattern(Section section, Set<String> taken) {
    String name = section.required("name", Kind.NAME, "mine");
    if (section.sound("name") && !taken.add(name)) {
      section.refuse("name", "is that of another pattern; give this one its own");
    }
    int block = section.required("block", BLOCK, 8192);
    double read =
        section.required(
            "read",
            Kind.PERCENT.require(
                share -> Math.abs(share * 100 - Math.rint(share * 100)) < 1e-9,
                "must be a whole percentage"),
            0.7);
    List<Integer> depths = section.oneOrMore("depth", Kind.whole(1, 4096));
    int jobs = section.get("jobs", Kind.whole(1, 256), 1);
    boolean random =
        section.get(
            "access", Kind.choice(List.of(true, false), is -> is ? "random" : "sequential"), true);
    boolean sync = section.get("sync", Kind.BOOLEAN, false);
    return (depths.isEmpty() ? Stream.of(1) : depths.stream().sorted())
        .map(
            depth ->
                new IoPattern(name, block, (int) Math.round(read * 100), depth, jobs, random, sync))
        .toList();
  }

  private static SsdCache cache(Section section) {
    return new SsdCache(
        section.required("size", Kind.SIZE, 2_000_000_000_000L),
        section.required("hits", Kind.whole(1, 1000), 2),
        section.required("disk-iops", Kind.whole(1, 10_000_000), 244),
        section.required("block", BLOCK, 8192),
        section.required("disks", Kind.whole(1, 100_000), 8));
  }
}
