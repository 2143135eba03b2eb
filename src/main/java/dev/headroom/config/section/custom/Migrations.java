package dev.headroom.config.section.custom;

import static dev.headroom.text.BadValueException.require;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.collect.Streams;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import dev.headroom.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scripts of a folder of migrations, in the order that their tool would run them. It knows the
 * names of Flyway, golang-migrate, goose, dbmate and Prisma.
 */
final class Migrations {
  private static final int MOST_FILES = 10_000;
  private static final Pattern FLYWAY =
      Pattern.compile("(?i)[vb](\\d++(?:[._]\\d++)*+)(?:__.*|\\.sql)");

  /** Such as 002_orders, 1.10_orders and 2024-01-15-orders, or a folder v2. */
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(?:v(?=[\\d.]++$))?(\\d++(?:[-_.]\\d++)*)(?:[-_. ].*)?");

  private static final Pattern REPEATABLE = Pattern.compile("(?i)r__.*");
  private static final Pattern BASELINE = Pattern.compile("(?i)b\\d[\\d._]*__.*");
  private static final Pattern UNDO =
      Pattern.compile("(?i)u\\d[\\d._]*__.*|(.*\\.)?(down|undo|rollback)\\.sql");

  /** Only beside another script of its version, since 2_scale_down.sql alone is a step up. */
  private static final Pattern MAY_UNDO =
      Pattern.compile("(?i).*[-_](down|undo|rollback)\\.sql|\\d+\\.undo\\..*");

  private static final Pattern NOT_SQL =
      Pattern.compile(
          "(?i).*\\.(java|kt|groovy|scala|class|cs|go|py|rb|php|exs|[cm]?js|ts|sh|xml|ya?ml|p(g|l)?sql|ddl|sql\\.(txt|gz))");

  /** As dbmate, goose, sql-migrate, node-pg-migrate, Play, MyBatis and tern mark the way back. */
  private static final Pattern DOWN =
      Pattern.compile(
          "(?im)^\\h*+(?:#\\h*+)?--++\\h*+(?:(?:migrate:|\\+goose|\\+migrate)\\h*+down\\b|down migration\\h*+$|!downs\\b|//\\h*+@undo\\b|create above / drop below)");

  private Migrations() {}

  /** Throws {@link BadValueException} where the order is in doubt, or a step would be missing. */
  static List<Path> in(List<Path> folders) {
    Comparator<Iterable<BigInteger>> order =
        Comparators.lexicographical(Comparator.<BigInteger>naturalOrder());
    NavigableMap<Iterable<BigInteger>, List<Path>> versioned = new TreeMap<>(order);
    NavigableMap<Iterable<BigInteger>, List<Path>> baselines = new TreeMap<>(order);
    List<Path> repeatable = new ArrayList<>();
    for (Path folder : folders) {
      for (Path file : files(folder)) {
        String name = String.valueOf(file.getFileName());
        List<BigInteger> version = version(folder.relativize(file));
        if (!name.matches("(?i).*\\.sql")) {
          require(
              version.isEmpty() || !NOT_SQL.matcher(name).matches(),
              "has the migration "
                  + name
                  + ", which is not SQL in a .sql file; make it one, or let your own tool create the tables and remove the setup");
        } else if (REPEATABLE.matcher(name).matches()) {
          repeatable.add(file);
        } else if (!UNDO.matcher(name).matches()) {
          require(
              !version.isEmpty(),
              "has "
                  + name
                  + ", whose name has no version as in V2__orders.sql or 002_orders.sql; list the files in their order");
          (BASELINE.matcher(name).matches() ? baselines : versioned)
              .computeIfAbsent(version, first -> new ArrayList<>())
              .add(file);
        }
      }
    }
    // Flyway's baseline repeats the scripts up to its version, which may have been deleted since.
    if (!baselines.isEmpty() && versioned.floorKey(baselines.lastKey()) == null) {
      versioned.put(baselines.lastKey(), baselines.lastEntry().getValue());
    }
    repeatable.sort(Comparator.comparing(file -> String.valueOf(file.getFileName())));
    List<Path> all =
        Stream.concat(versioned.values().stream().map(Migrations::theOne), repeatable.stream())
            .toList();
    require(
        !all.isEmpty(),
        "names " + folders.get(0) + ", which has no .sql file; name the folder of the migrations");
    return all;
  }

  private static Path theOne(List<Path> ofVersion) {
    List<Path> upwards =
        ofVersion.stream()
            .filter(file -> !MAY_UNDO.matcher(String.valueOf(file.getFileName())).matches())
            .toList();
    List<Path> left = upwards.isEmpty() ? ofVersion : upwards;
    if (left.size() > 1) {
      throw new BadValueException(
          "has two migrations of one version, %s and %s; name the folder of one engine, or list the files in their order"
              .formatted(left.get(0), left.get(1)));
    }
    return left.get(0);
  }

  /** Some tools keep the way back in the same file, below a comment. Prisma keeps empty scripts. */
  static List<Sql> upwards(List<Sql> scripts) {
    List<Sql> filled =
        scripts.stream()
            .filter(script -> !script.text().lines().allMatch(line -> line.matches("\\s*(--.*)?")))
            .toList();
    return (filled.isEmpty() ? scripts : filled).stream().map(Migrations::upwards).toList();
  }

  private static Sql upwards(Sql script) {
    Matcher down = DOWN.matcher(script.text());
    return down.find() ? script.with(script.text().substring(0, down.start())) : script;
  }

  /** Empty if it has none. Flyway's hold across folders; other numbers count within theirs. */
  private static List<BigInteger> version(Path inFolder) {
    List<BigInteger> own = numbers(FLYWAY, String.valueOf(inFolder.getFileName())).toList();
    return own.isEmpty()
        ? Streams.stream(inFolder)
            .map(String::valueOf)
            .flatMap(name -> Stream.concat(numbers(FLYWAY, name), numbers(NUMBERED, name)))
            .toList()
        : own;
  }

  private static Stream<BigInteger> numbers(Pattern form, String name) {
    Matcher found = form.matcher(name);
    return found.matches()
        ? Splitter.onPattern("[-_.]").splitToList(found.group(1)).stream().map(BigInteger::new)
        : Stream.empty();
  }

  private static List<Path> files(Path folder) {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> found = all.limit(MOST_FILES + 1).toList();
      require(
          found.size() <= MOST_FILES,
          "names "
              + folder
              + ", which has over "
              + Figures.count(MOST_FILES, "file")
              + "; name the folder of the migrations");
      return found.stream()
          .filter(Files::isRegularFile)
          .filter(
              file ->
                  Streams.stream(folder.relativize(file))
                      .noneMatch(name -> name.toString().startsWith(".")))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw TextFile.problem(
          folder, "cannot be read; it must be a folder that this account may read");
    }
  }
}
