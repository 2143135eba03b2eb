package dev.headroom.report;

import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Weight;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.TransactionFigures;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts that have users along the bottom, and the tables that go with them. */
record Curves(Lineup lineup) {
  static final Axis USERS = Axis.linear("users");

  /** Past the knee the response soars, and would flatten all the rest. */
  private static final double LIMITS_SHOWN = 3;

  /** The share of the cutoff from which a queue begins to show. */
  private static final double KNEE = 0.8;

  /** A figure of a step; empty where it has none. */
  @FunctionalInterface
  interface Figure {
    Figure MEAN = step -> Optional.ofNullable(step.responseMs()).map(Times::mean);

    Optional<Double> of(Step step);
  }

  List<Block> response() {
    List<Double> limits = lineup.distinct(result -> result.criterion().limitMs());
    List<Mark> marks = new ArrayList<>();
    limits.forEach(limit -> marks.add(Mark.across(limit, "limit")));
    for (Contender each : lineup.all()) {
      Cutoff cutoff = each.cutoff();
      if (cutoff.users() != null && cutoff.low() != null && cutoff.high() != null) {
        marks.add(Mark.band(cutoff.low(), cutoff.high(), each.style()));
      }
      if (cutoff.sharp()) {
        marks.add(Mark.up(cutoff.least(), Contrast.brief(cutoff), each.style()));
      }
    }
    Chart chart =
        Chart.lines(
            "Response time against users",
            USERS,
            new Axis(
                lineup.metric() + " response, ms", false, LIMITS_SHOWN * Collections.max(limits)),
            lineup.all().stream()
                .map(
                    each ->
                        series(
                            each.name(),
                            each.style(),
                            each.steps(),
                            step -> Optional.ofNullable(step.judgedMs()),
                            step -> step.intervals().judgedMs()))
                .toList(),
            marks);
    return List.of(
        new Heading(2, "Response time"),
        Chart.row(Stream.of(chart)),
        new Paragraph(
            "Each symbol is one measured window, with its 95% interval. A hollow one had not settled. A cross is invalid: the generator was at "
                + "fault, and no line goes through it. The bold upright lines are the cutoffs, in their shaded intervals. The chart ends at three times the limit.",
            Weight.ASIDE));
  }

  List<Block> belowTheKnee() {
    Chart chart =
        Chart.lines(
            "Mean response below the knee",
            USERS,
            Axis.linear("mean response, ms"),
            lineup.all().stream()
                .map(
                    each ->
                        series(
                            each.name(),
                            each.style(),
                            light(each),
                            Figure.MEAN,
                            step -> step.intervals().meanMs()))
                .toList(),
            List.of());
    return List.of(
        new Heading(2, "Below the knee"),
        Chart.row(Stream.of(chart)),
        new Block.Bullets(gains()),
        new Paragraph(
            "These are the steps that passed with up to 80% of the cutoff, or all that passed where it is known only by its bounds.",
            Weight.ASIDE));
  }

  private static List<Step> light(Contender contender) {
    Cutoff cutoff = contender.cutoff();
    double most = (cutoff.sharp() ? KNEE : 1) * cutoff.least();
    return contender.steps().stream()
        .filter(step -> step.users() <= most && step.verdict() == Verdict.UNDER)
        .toList();
  }

  List<String> gains() {
    return lineup.all().stream().skip(1).map(this::gain).toList();
  }

  /** Only loads that both were measured at are compared. */
  private String gain(Contender contender) {
    Contender base = lineup.baseline();
    NavigableMap<Integer, Double> ours = means(light(contender), Figure.MEAN);
    NavigableMap<Integer, Double> theirs = means(light(base), Figure.MEAN);
    ours.keySet().retainAll(theirs.keySet());
    theirs.keySet().retainAll(ours.keySet());
    if (ours.isEmpty()) {
      return contender.name()
          + " and "
          + base.name()
          + " have no step in common below the knee; list some in ramp.users to compare them there.";
    }
    double mean = average(ours.values().stream());
    double baseMean = average(theirs.values().stream());
    String where =
        ours.size() == 1
            ? "At " + Figures.count(ours.firstKey()) + " users, "
            : "Over "
                + ours.size()
                + " steps from "
                + Figures.count(ours.firstKey())
                + " to "
                + Figures.count(ours.lastKey())
                + " users, ";
    String figures = ": " + Figures.millis(mean) + " against " + Figures.millis(baseMean) + ".";
    return Math.abs(mean - baseMean)
            > Math.hypot(margin(contender, ours.keySet()), margin(base, ours.keySet()))
        ? where
            + contender.name()
            + " answered in "
            + Figures.wholePercent(Math.abs(mean / baseMean - 1))
            + (mean < baseMean ? " less" : " more")
            + " time than "
            + base.name()
            + figures
        : where
            + "no difference was shown between "
            + contender.name()
            + " and "
            + base.name()
            + figures;
  }

  /** Half the 95% interval of the mean over these loads, whose errors are independent. */
  private static double margin(Contender contender, Set<Integer> loads) {
    Map<Integer, Double> halves =
        means(
            light(contender),
            step ->
                Optional.ofNullable(step.intervals().meanMs())
                    .map(range -> (range.high() - range.low()) / 2));
    return Math.sqrt(
            loads.stream()
                .mapToDouble(
                    users -> Math.pow(halves.getOrDefault(users, Double.POSITIVE_INFINITY), 2))
                .sum())
        / loads.size();
  }

  List<Block> throughput() {
    Stream<Chart> newOrders =
        lineup.all().stream()
                .flatMap(each -> each.steps().stream())
                .anyMatch(step -> step.newOrderTps() > 0)
            ? Stream.of(throughput("New-Order TPS", Step::newOrderTps, step -> null))
            : Stream.empty();
    return List.of(
        new Heading(2, "Throughput"),
        Chart.row(
            Stream.concat(
                Stream.of(throughput("TPS", Step::tps, step -> step.intervals().tps())),
                newOrders)),
        lineup.table(
            List.of(">Peak TPS", ">New-Order TPS there", ">At users"),
            each ->
                List.of(
                    Cells.number(peak(each, Step::tps).map(Step::tps)),
                    Cells.number(
                        peak(each, Step::tps).map(Step::newOrderTps).filter(tps -> tps > 0)),
                    peak(each, Step::tps)
                        .map(step -> Figures.count(step.users()))
                        .orElse(Cells.UNKNOWN))),
        new Paragraph(
            "A peak is the highest window that was measured. Throughput may rise further beyond the last step.",
            Weight.ASIDE));
  }

  private Chart throughput(
      String name, ToDoubleFunction<Step> tps, Function<Step, Step.@Nullable Range> range) {
    return Chart.lines(
        name + " against users",
        USERS,
        Axis.linear(name),
        lineup.all().stream()
            .map(
                each ->
                    series(
                        each.name(),
                        each.style(),
                        each.steps(),
                        step -> Optional.of(tps.applyAsDouble(step)),
                        range))
            .toList(),
        lineup.all().stream()
            .flatMap(
                each ->
                    peak(each, tps)
                        .map(
                            step ->
                                Mark.on(
                                    step.users(),
                                    tps.applyAsDouble(step),
                                    "peak " + Figures.number(tps.applyAsDouble(step)),
                                    each.style()))
                        .stream())
            .toList());
  }

  private static Optional<Step> peak(Contender contender, ToDoubleFunction<Step> tps) {
    return contender.steps().stream()
        .filter(step -> step.verdict() != Verdict.INVALID)
        .max(Comparator.comparingDouble(tps));
  }

  List<Block> percentiles() {
    List<Map.Entry<String, Function<Times, Double>>> ranks =
        List.of(
            Map.entry("p50", Times::p50),
            Map.entry("p90", Times::p90),
            Map.entry("p95", Times::p95),
            Map.entry("p99", Times::p99),
            Map.entry("p99.9", Times::p999));
    return List.of(
        new Heading(2, "Percentiles"),
        Chart.row(
            lineup.all().stream()
                .map(
                    each ->
                        Chart.lines(
                            "Percentiles of " + each.name(),
                            USERS,
                            Axis.log("response, ms"),
                            IntStream.range(0, ranks.size())
                                .mapToObj(
                                    rank ->
                                        series(
                                            ranks.get(rank).getKey(),
                                            rank,
                                            each.steps(),
                                            step ->
                                                Optional.ofNullable(step.responseMs())
                                                    .map(ranks.get(rank).getValue())))
                                .toList(),
                            List.of()))));
  }

  List<Block> types() {
    return List.of(
        new Heading(2, "Each type of transaction"),
        Chart.row(
            lineup.all().stream()
                .flatMap(each -> each.steps().stream())
                .flatMap(step -> step.transactions().keySet().stream())
                .distinct()
                .map(
                    type ->
                        byBackend(
                            "Mean response of " + type,
                            Axis.log("mean response, ms"),
                            step ->
                                Optional.ofNullable(step.transactions().get(type))
                                    .map(TransactionFigures::responseMs)
                                    .map(Times::mean)))));
  }

  /** One line a backend. */
  Chart byBackend(String title, Axis y, Figure figure) {
    return Chart.lines(
        title,
        USERS,
        y,
        lineup.all().stream()
            .map(each -> series(each.name(), each.style(), each.steps(), figure))
            .toList(),
        List.of());
  }

  private static Chart.Series series(String name, int style, List<Step> steps, Figure figure) {
    return series(name, style, steps, figure, step -> null);
  }

  /** A symbol for each window, and a line through the middle one of the valid ones at each load. */
  private static Chart.Series series(
      String name,
      int style,
      List<Step> steps,
      Figure figure,
      Function<Step, Step.@Nullable Range> range) {
    Map<Integer, List<Double>> loads = new TreeMap<>();
    steps.stream()
        .filter(step -> step.verdict() != Verdict.INVALID)
        .forEach(
            step ->
                figure
                    .of(step)
                    .ifPresent(
                        loads.computeIfAbsent(step.users(), users -> new ArrayList<>())::add));
    return new Chart.Series(
        name,
        style,
        loads.entrySet().stream()
            .map(
                load ->
                    Chart.pair(
                        load.getKey(),
                        load.getValue().stream()
                            .sorted()
                            .skip(Math.max(0, load.getValue().size() - 1) / 2)
                            .findFirst()
                            .orElse(null)))
            .toList(),
        steps.stream()
            .flatMap(
                step ->
                    figure
                        .of(step)
                        .map(
                            y ->
                                new Chart.Point(
                                    step.users(), y, range.apply(step), look(step), step.ruling()))
                        .stream())
            .toList());
  }

  private static Chart.Look look(Step step) {
    return step.verdict() == Verdict.INVALID
        ? Chart.Look.INVALID
        : step.drifting() ? Chart.Look.UNSETTLED : Chart.Look.SOUND;
  }

  private static NavigableMap<Integer, Double> means(List<Step> steps, Figure figure) {
    return steps.stream()
        .filter(step -> figure.of(step).isPresent())
        .collect(
            Collectors.groupingBy(
                Step::users,
                TreeMap::new,
                Collectors.averagingDouble(step -> figure.of(step).orElseThrow())));
  }

  private static double average(Stream<Double> values) {
    return values.collect(Collectors.averagingDouble(value -> value));
  }
}
