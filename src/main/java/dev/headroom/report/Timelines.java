package dev.headroom.report;

import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each turn from start to end, warm-ups and all. */
record Timelines(Lineup lineup) {
  private static final Axis MINUTES = Axis.linear("minutes");

  List<Block> section() {
    List<Block> blocks = new ArrayList<>(List.of(new Block.Heading(2, "Timeline")));
    for (Contender contender : lineup.all()) {
      contender.timelines().forEach(timeline -> blocks.add(charts(contender, timeline)));
      if (contender.timelines().isEmpty() && !contender.steps().isEmpty()) {
        blocks.add(
            new Block.Paragraph(
                contender.name()
                    + " has no timeline, as its seconds were not found in intervals.csv."));
      }
    }
    blocks.add(
        new Block.Paragraph(
            "The shaded stretches were measured; the rest is warm-up and changes of load.",
            Block.Weight.ASIDE));
    return blocks;
  }

  private static Block charts(Contender contender, Timeline timeline) {
    String name = contender.nameOf(timeline.repeat());
    long start = timeline.points().get(0).second();
    List<Chart.Mark> windows =
        Stream.concat(
                contender.backend().stepsOf(timeline.repeat()).stream(),
                contender.backend().heldStepsOf(timeline.repeat()).stream())
            .map(
                step ->
                    Chart.Mark.band(
                        (step.firstSecond() - start) / 60.0,
                        (step.firstSecond() + step.seconds() - start) / 60.0,
                        null))
            .toList();
    return Chart.row(
        Stream.of(
            Chart.lines(
                "Users on " + name,
                MINUTES,
                Axis.linear("users"),
                List.of(
                    line("users", contender.style(), timeline, point -> (double) point.users())),
                windows),
            Chart.lines(
                "Throughput of " + name,
                MINUTES,
                Axis.linear("TPS"),
                List.of(
                    line(
                        "TPS",
                        contender.style(),
                        timeline,
                        point -> (double) point.completions() / point.seconds())),
                windows),
            Chart.lines(
                "Response of " + name,
                MINUTES,
                Axis.log("mean response, ms"),
                List.of(
                    line(
                        "mean",
                        contender.style(),
                        timeline,
                        point -> point.timed() == 0 ? null : point.totalMs() / point.timed())),
                Stream.concat(
                        windows.stream(),
                        Stream.of(contender.result().criterion())
                            .filter(criterion -> criterion.label().equals("mean"))
                            .map(criterion -> Chart.Mark.across(criterion.limitMs(), "limit")))
                    .toList())));
  }

  private static Chart.Series line(
      String name, int style, Timeline timeline, Function<Timeline.Point, @Nullable Double> y) {
    List<Timeline.Point> points = timeline.points();
    List<List<@Nullable Double>> line = new ArrayList<>();
    long expected = points.get(0).second();
    for (Timeline.Point point : points) {
      double minute = (point.second() - points.get(0).second()) / 60.0;
      // Nothing is drawn across the time before a run was resumed.
      if (point.second() > expected) {
        line.add(Chart.pair(minute, null));
      }
      line.add(Chart.pair(minute, y.apply(point)));
      expected = point.second() + point.seconds();
    }
    return new Chart.Series(name, style, line, List.of());
  }
}
