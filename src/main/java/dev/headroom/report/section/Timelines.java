package dev.headroom.report.section;

import static dev.headroom.report.document.Block.group;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.BackendRun;
import dev.headroom.config.model.Limit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.text.DrillText;
import dev.headroom.result.Drill;
import dev.headroom.result.Timeline.Point;
import dev.headroom.result.step.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Each run from start to end, warm-ups and all. */
public final class Timelines {
  private Timelines() {}

  public static Block of(Study study) {
    if (study.runs().stream().allMatch(run -> run.timeline().isEmpty() && run.steps().isEmpty())) {
      return group();
    }
    boolean drill = study.baseline().backend().isDrill();
    return Block.section(
        "Timeline",
        group(study.runs().stream().map(run -> of(run, drill))),
        Block.aside(
            drill
                ? "The time counts from the end of the warm-up. Each line marks an event, and its shade lasts until the recovery. An outage is darker, for the whole seconds in which nothing committed. A response time is drawn where its transaction was due."
                : "The shaded periods were measured; the rest is warm-up and changes of load."));
  }

  private static Block of(BackendRun run, boolean drill) {
    if (run.timeline().isEmpty()) {
      String lack = " has no timeline, as its seconds were not found in intervals.csv.";
      return run.steps().isEmpty() ? group() : Block.paragraph(run.name() + lack);
    }
    Chart load = chart(run, "Load", StepPlots.load(run.cutoff().by()), Point::load);
    Chart throughput = chart(run, "Throughput", Axis.linear("TPS"), Point::tps);
    Chart response = chart(run, "Response", Axis.log("mean response, ms"), Point::meanMs);
    run.backend().result().limits().stream()
        .filter(Limit::isMeanOfAll)
        .forEach(limit -> response.lineAcross(limit.limitMs(), "limit"));
    return drill && run.events().stream().allMatch(event -> event.load() == null)
        ? Chart.row(throughput, response)
        : Chart.row(load, throughput, response);
  }

  private static Chart chart(
      BackendRun run, String what, Axis y, Function<Point, @Nullable Double> figure) {
    boolean drill = run.backend().backend().isDrill();
    // A drill's events count from the end of its warm-up, where its first step begins.
    Optional<Long> zero =
        run.steps().stream().filter(any -> drill).map(Step::firstSecond).findFirst();
    String unit = !drill ? "minutes" : zero.isPresent() ? "seconds" : "seconds, with the warm-up";
    Chart chart = Chart.lines(what + " of " + run.name(), Axis.linear(unit), y);
    Chart.Series series = chart.add(run.name(), run.backend().position());
    long start = zero.orElse(run.timeline().get(0).second());
    LongToDoubleFunction x = second -> (second - start) / (drill ? 1.0 : 60);
    long expected = start;
    for (Point point : from(start, run)) {
      // Nothing is drawn across the time before a run was resumed.
      if (point.second() > expected) {
        series.lineTo(x.applyAsDouble(point.second()), null);
      }
      series.lineTo(x.applyAsDouble(point.second()), figure.apply(point));
      expected = point.second() + point.seconds();
    }
    run.events().forEach(event -> mark(chart, run, event, x));
    for (Step step : drill ? List.<Step>of() : Iterables.concat(run.steps(), run.windows())) {
      chart.shade(x.applyAsDouble(step.firstSecond()), x.applyAsDouble(step.endSecond()));
    }
    return chart;
  }

  private static List<Point> from(long second, BackendRun run) {
    return run.timeline().stream().filter(point -> point.second() >= second).toList();
  }

  private static void mark(Chart chart, BackendRun run, Drill event, LongToDoubleFunction x) {
    int style = run.backend().position() + 1;
    double at = x.applyAsDouble(event.second());
    chart.shade(
        at,
        at
            + requireNonNullElse(event.forSeconds(), 0L)
            + requireNonNullElse(event.recoverySeconds(), event.watchedSeconds()));
    chart.lineUp(at, event.name(), style);
    if (event.outage() == Drill.Outage.ENDED || event.outage() == Drill.Outage.UNENDED) {
      Range<Long> silence = longestSilence(run, event);

      chart.highlight(
          x.applyAsDouble(silence.lowerEndpoint()),
          x.applyAsDouble(silence.upperEndpoint()),
          "outage " + DrillText.outageLength(event),
          style);
    }
    long most = requireNonNullElse(event.lostAtMost(), 0L);
    if (event.mayHaveLostCommits()) {
      chart.lineUp(
          at,
          "commits lost: " + DrillText.range(requireNonNullElse(event.lost(), 0L), most),
          style);
    }
  }

  /**
   * The longest stretch with no commit that begins by the next event. It is empty, and at the
   * event, if the outage took no whole second or a replica went on serving.
   */
  private static Range<Long> longestSilence(BackendRun run, Drill event) {
    long next =
        run.events().stream()
            .mapToLong(Drill::second)
            .filter(second -> second > event.second())
            .min()
            .orElse(Long.MAX_VALUE);
    RangeSet<Long> silences = TreeRangeSet.create();
    from(event.second(), run).stream()
        .filter(point -> point.completions() == 0)
        .forEach(
            point ->
                silences.add(Range.closedOpen(point.second(), point.second() + point.seconds())));
    return silences.asRanges().stream()
        .filter(silence -> silence.lowerEndpoint() < next)
        .max(Comparator.comparingLong(silence -> silence.upperEndpoint() - silence.lowerEndpoint()))
        .orElse(Range.singleton(event.second()));
  }
}
