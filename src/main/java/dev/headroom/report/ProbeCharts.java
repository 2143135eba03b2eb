package dev.headroom.report;

import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The probes' curves, with one line for each probe. */
record ProbeCharts(List<RawStorage.Probed> all) {
  /** For each pattern that was measured at more than one depth. */
  Block byDepth() {
    return Chart.row(
        all.stream().flatMap(each -> withDepths(each.probe())).distinct().flatMap(this::charts));
  }

  Block preconditioning() {
    return Chart.row(
        chart("Write IOPS while preconditioning", "minutes", "write IOPS", ProbeCharts::rounds));
  }

  private static Stream<String> withDepths(Probe probe) {
    return probe.measurements().stream()
        .map(Probe.Measurement::pattern)
        .filter(pattern -> depths(probe, pattern, Probe.Rates::iops).size() > 1);
  }

  private Stream<Chart> charts(String pattern) {
    String subject = " of " + pattern + " against queue depth";
    return Stream.of(
        chart(
            "IOPS" + subject,
            "queue depth",
            "IOPS",
            probe -> depths(probe, pattern, Probe.Rates::iops)),
        chart(
            "Latency" + subject,
            "queue depth",
            "mean latency, ms",
            probe -> depths(probe, pattern, Probe.Rates::meanMs)));
  }

  private static List<Chart.Point> depths(
      Probe probe, String pattern, ToDoubleFunction<Probe.Rates> figure) {
    return probe.measurements().stream()
        .filter(each -> each.pattern().equals(pattern))
        .map(each -> Chart.Point.at(each.queue(), figure.applyAsDouble(each.total())))
        .toList();
  }

  private static List<Chart.Point> rounds(Probe probe) {
    List<Double> iops =
        probe.preconditioning() == null ? List.of() : probe.preconditioning().writeIops();
    return IntStream.range(0, iops.size())
        .mapToObj(round -> Chart.Point.at((round + 1) * probe.seconds() / 60.0, iops.get(round)))
        .toList();
  }

  private Chart chart(
      String title, String x, String y, Function<Probe, List<Chart.Point>> pointsOf) {
    List<Chart.Series> lines = new ArrayList<>();
    for (RawStorage.Probed each : all) {
      List<Chart.Point> points = pointsOf.apply(each.probe());
      List<List<@Nullable Double>> line =
          points.stream().map(point -> Chart.pair(point.x(), point.y())).toList();
      if (!points.isEmpty()) {
        lines.add(new Chart.Series(each.name(), each.position(), line, points));
      }
    }
    return Chart.lines(title, Axis.linear(x), Axis.linear(y), lines, List.of());
  }
}
