package dev.headroom.config.section;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headroom.Fuzz;
import dev.headroom.cli.Examples;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadFuzzTest {
  private static final List<String> PIECES =
      List.of(
          "",
          " ",
          "\t",
          "\n",
          "\r",
          ": ",
          "- ",
          ",",
          "[",
          "]",
          "{",
          "}",
          "(",
          ")",
          "'",
          "\"",
          "\\",
          "#",
          "&a ",
          "*a",
          "<<: ",
          "!",
          "? ",
          "|",
          ">",
          "%",
          "%TAG",
          "---\n",
          "$",
          "${",
          "${X}",
          "${X:-",
          "@",
          "/",
          "..",
          ":x",
          ";",
          "/*",
          "$$",
          "\"\\U99999999\"",
          "\u0000",
          "\u0085",
          "\u00a0",
          "😀",
          "0",
          "-1",
          "1e9",
          "0.000001",
          "2147483648",
          "9223372036854775808",
          "10000000",
          "999999999d",
          "365d",
          "0s",
          "0%",
          "100%",
          "1000PB",
          "15k",
          "never",
          "none",
          "all",
          "null",
          "[]",
          "{}",
          "csv(x, y)",
          "zipf(1, 1, 0)",
          "decimal(0, 1.0000000000000000001)",
          "timestamp(+999999999-01-01, 0001-01-01)",
          "postgres://",
          "jdbc:h2:./",
          "create table");

  @TempDir Path directory;

  @Test
  void aMangledWorkloadGivesAPlanOrAMessage() throws IOException {
    List<String> samples = new ArrayList<>();
    try (Stream<Path> examples = Examples.files().stream();
        Stream<Path> released = Files.list(Path.of("src/test/resources/released/1.0/workloads"))) {
      for (Path file :
          Stream.concat(examples, released)
              .filter(each -> each.toString().endsWith(".yaml"))
              .sorted()
              .toList()) {
        samples.add(Files.readString(file).replaceAll("(?m)(^ *| +)# .*", ""));
      }
    }
    Path file = directory.resolve("w.yaml");
    Set<Boolean> accepted = new HashSet<>();
    for (long seed : Fuzz.seeds(1500).toArray()) {
      SplittableRandom random = new SplittableRandom(seed);
      String yaml = Fuzz.pick(samples, random);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        yaml = mangle(yaml, random);
      }
      Files.write(file, yaml.getBytes(UTF_8));
      Throwable thrown =
          catchThrowable(
              () -> PlanReader.read(file, List.of(), Map.of("BENCH_PASSWORD", "hunter2")));
      accepted.add(thrown == null);
      if (thrown != null) {
        assertThat(thrown)
            .as("seed %d:\n%s", seed, yaml)
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("w.yaml");
      }
    }
    assertThat(accepted).containsExactlyInAnyOrder(true, false);
  }

  /** Most edits keep to a value, or few would get past the YAML parser. */
  private static String mangle(String yaml, SplittableRandom random) {
    List<MatchResult> spots =
        Pattern.compile(
                Fuzz.pick(
                    List.of("(?<=: )[^\\n,}]+", "(?<=: )[^\\n,}]+", "[\\w.]+", "(?s).", ".*\\n"),
                    random))
            .matcher(yaml)
            .results()
            .toList();
    MatchResult spot = Fuzz.pick(spots, random);
    String piece =
        random.nextInt(4) == 0 ? Fuzz.pick(spots, random).group() : Fuzz.pick(PIECES, random);
    return yaml.substring(0, spot.start())
        + piece
        + yaml.substring(random.nextInt(4) == 0 ? spot.start() : spot.end());
  }
}
