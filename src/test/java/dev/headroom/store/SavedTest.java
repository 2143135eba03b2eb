package dev.headroom.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedTest {
  private static final String HEADER =
      "backend,repeat,second,phase,users,tps,committed,rolledBack,failed,unfinished,meanMs\n";

  @TempDir Path directory;

  @Test
  void aResultReadsBackWholeAndAMissingFigureIsNeverZero() throws IOException {
    Result result = Samples.result(Samples.backend("a", "1000"));
    Path file = Samples.save(result, directory).resolve("result.json");
    String json = Files.readString(file);

    assertThat(ResultFolder.read(directory)).isEqualTo(result);
    assertThat(json).contains("\"cause\" : \"data-reads\"");

    Files.writeString(file, json.replace("\"slowdown\"", "\"fromALaterRelease\""));
    assertThat(ResultFolder.read(directory).backends().get(0).steps().get(0).audit().slowdown())
        .isNull();

    for (String figure : List.of("\"NaN\"", "1e999", "\"12\"", "null")) {
      Files.writeString(file, json.replaceFirst("\"tps\" : [\\d.]+", "\"tps\" : " + figure));
      assertThatThrownBy(() -> ResultFolder.read(directory)).hasMessageContaining("is damaged");
    }
    for (String needed : List.of("tps", "cutoff", "rates")) {
      Files.writeString(file, json.replace("\"" + needed + "\"", "\"other\""));
      assertThatThrownBy(() -> ResultFolder.read(directory)).hasMessageContaining("is damaged");
    }
  }

  @Test
  void aLongTimelineIsMergedWithNothingLost() throws IOException {
    Samples.save(Samples.result(Samples.backend("=a", "1000")), directory);
    Files.writeString(
        directory.resolve("intervals.csv"),
        IntStream.range(0, 10_000)
            .mapToObj(
                second ->
                    second % 2 == 0
                        ? "'=a,1," + second + ",hold,50,1,1,0,0,0,10\n"
                        : "'=a,1," + second + ",hold,50,3,3,0,0,0,30\n")
            .collect(joining("", HEADER, "'=a,1,10000,5")));

    List<Timeline.Point> points =
        ResultFolder.readWithTimelines(directory, "x").timelines().get("=a").get(0).points();

    assertThat(points)
        .hasSizeBetween(300, 600)
        .allMatch(point -> point.totalMs() / point.timed() == 25);
    assertThat(points.stream().mapToLong(Timeline.Point::completions).sum()).isEqualTo(20_000);
  }
}
