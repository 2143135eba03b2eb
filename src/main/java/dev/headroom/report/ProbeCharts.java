package dev.headroom.report;

import dev.headroom.result.Probe;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The probes' curves, with one line for each probe. */
record ProbeCharts(List<RawStorage.Probed> all) {

  /** For each pattern that was measured at more than one depth. */
  Block byDepth() {
    return Chart.row(
        all.stream()
            .flatMap(
                each ->
                    each.probe().measurements().stream()
                        .map(Probe.Measurement::pattern)
                        .filter(pattern -> depthsOf(each.probe(), pattern).size() > 1))
            .distinct()
            .flatMap(
                pattern ->
                    Stream.of(
                        byDepth(
                            "IOPS of " + pattern + " against queue depth",
                            "IOPS",
                            pattern,
                            Probe.Rates::iops),
                        byDepth(
                            "Latency of " + pattern + " against queue depth",
                            "mean latency, ms",
                            pattern,
                            Probe.Rates::meanMs))));
  }

  private Chart byDepth(
      String title, String unit, String pattern, ToDoubleFunction<Probe.Rates> figure) {
    return chart(
        title,
        "queue depth",
        unit,
        probe ->
            depthsOf(probe, pattern).stream()
                .map(each -> Chart.Point.at(each.queue(), figure.applyAsDouble(each.total())))
                .toList());
  }

  private static List<Probe.Measurement> depthsOf(Probe probe, String pattern) {
    return probe.measurements().stream().filter(each -> each.pattern().equals(pattern)).toList();
  }

  Block preconditioning() {
    return Chart.row(
        Stream.of(
            chart(
                "Write IOPS while preconditioning",
                "minutes",
                "write IOPS",
                probe -> {
                  List<Double> rounds =
                      probe.preconditioning() == null
                          ? List.of()
                          : probe.preconditioning().writeIops();
                  return IntStream.range(0, rounds.size())
                      .mapToObj(
                          round ->
                              Chart.Point.at(
                                  (round + 1) * probe.seconds() / 60.0, rounds.get(round)))
                      .toList();
                })));
  }

  private Chart chart(
      String title, String x, String y, Function<Probe, List<Chart.Point>> pointsOf) {
    return Chart.lines(
        title,
        Chart.Axis.linear(x),
        Chart.Axis.linear(y),
        all.stream()
            .map(
                each -> {
                  List<Chart.Point> points = pointsOf.apply(each.probe());
                  return new Chart.Series(
                      each.name(),
                      each.style(),
                      points.stream().map(point -> Chart.pair(point.x(), point.y())).toList(),
                      points);
                })
            .filter(series -> !series.points().isEmpty())
            .toList(),
        List.of());
  }
}
