package dev.headroom.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.headroom.result.Timeline;
import dev.headroom.result.Timeline.Point;
import dev.headroom.result.step.Phase;
import dev.headroom.text.Csv;
import dev.headroom.text.Figures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads intervals.csv back, for the report's charts. */
final class TimelineReader {

  private static final int MAX_POINTS = 600;

  /** These lie between and after the other backends' seconds, and are no part of the search. */
  private static final Set<String> APART =
      Set.of(Figures.word(Phase.TURN), Figures.word(Phase.CONTROL));

  private TimelineReader() {}

  /** The timelines by backend. No figure rests on these seconds, so a bad line is left out. */
  static Map<String, List<Timeline>> read(Path file, List<String> backends) throws IOException {
    Map<String, Map<Integer, Merger>> runs = new HashMap<>();
    try (CSVParser rows =
        CSVParser.parse(file, UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
      for (CSVRecord row : rows) {
        try {
          if (APART.contains(row.get("phase"))) {
            continue;
          }
          Point point = point(row);
          runs.computeIfAbsent(row.get("backend"), name -> new TreeMap<>())
              .computeIfAbsent(Integer.valueOf(row.get("repeat")), repeat -> new Merger())
              .add(point);
        } catch (IllegalArgumentException e) {
          // Such as the half line that a killed run can leave.
        }
      }
    } catch (UncheckedIOException e) {
      // A half line can also end inside quotes.
    }
    return Maps.toMap(
        backends,
        name ->
            runs.getOrDefault(Csv.text(name), Map.of()).entrySet().stream()
                .map(run -> new Timeline(run.getKey(), List.copyOf(run.getValue().points)))
                .toList());
  }

  private static Point point(CSVRecord row) {
    checkArgument(row.isConsistent(), "the row is cut short");
    // The weight is approximate: time-outs are in the mean, but are counted with errors.
    long timed =
        row.get("meanMs").isEmpty()
            ? 0
            : Stream.of("committed", "rolledBack", "failed", "unfinished")
                .mapToLong(name -> Long.parseLong(row.get(name)))
                .sum();
    return new Point(
        Long.parseLong(row.get("second")),
        1,
        SecondReader.load(row),
        Long.parseLong(row.get("tps")),
        timed,
        timed == 0 ? 0 : timed * Double.parseDouble(row.get("meanMs")));
  }

  /** Doubles the width of its points whenever there are too many, so a run of any length fits. */
  private static final class Merger {
    private List<Point> points = new ArrayList<>();
    private int width = 1;

    void add(Point second) {
      append(second);
      if (points.size() > MAX_POINTS) {
        List<Point> narrow = points;
        points = new ArrayList<>();
        width *= 2;
        narrow.forEach(this::append);
      }
    }

    private void append(Point point) {
      int last = points.size() - 1;
      if (last >= 0 && point.second() < points.get(last).second() + width) {
        points.set(last, points.get(last).plus(point));
      } else {
        points.add(point);
      }
    }
  }
}
