package dev.headroom.report;

import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Weight;
import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How fast the backends answer at loads that all of them carry with ease. */
record BelowTheKnee(Lineup lineup) {
  /** The share of the cutoff from which a queue begins to show. */
  private static final double KNEE = 0.8;

  List<Block> section() {
    Chart chart =
        Chart.lines(
            "Mean response below the knee",
            Plot.USERS,
            Axis.linear("mean response, ms"),
            Plot.lines(
                lineup, BelowTheKnee::light, Plot.Figure.MEAN, step -> step.intervals().meanMs()),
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
    NavigableMap<Integer, Double> ours = means(light(contender), Plot.Figure.MEAN);
    NavigableMap<Integer, Double> theirs = means(light(base), Plot.Figure.MEAN);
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

  private static NavigableMap<Integer, Double> means(List<Step> steps, Plot.Figure figure) {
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
