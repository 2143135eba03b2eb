package dev.headroom.search.steps;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.StepReason;
import dev.headroom.result.step.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The levels measured so far, in order of load, and their bracket around the cutoff. */
public final class Curve {
  private final Question question;
  private final NavigableMap<Double, StepsAtLoad> levels = new TreeMap<>();
  private final Optional<StepsAtLoad> low;
  private final Optional<StepsAtLoad> high;

  /** The most that an open loop got done while its queue grew; infinite if it never grew. */
  private final double capacity;

  public Curve(List<Step> steps, Question question) {
    this.question = question;
    capacity =
        steps.stream()
            .filter(step -> !by().boundsQueue() && step.isValid() && step.queueGrew())
            .filter(step -> !question.fails(step))
            .mapToDouble(Step::tps)
            .max()
            .orElse(Double.POSITIVE_INFINITY);
    steps.stream()
        .map(this::withinCapacity)
        .collect(Collectors.groupingBy(Step::load))
        .forEach((load, windows) -> levels.put(load, new StepsAtLoad(load, windows, question)));
    // A spike can make a step slow, but nothing makes one fast, so the highest pass is believed.
    low =
        levels.descendingMap().values().stream()
            .filter(level -> level.is(Verdict.UNDER))
            .findFirst();
    high =
        levels.tailMap(lowLoad(), false).values().stream()
            .filter(level -> level.is(Verdict.OVER))
            .findFirst();
  }

  /** A rate above the capacity breaks any limit in the end, though a short step may not show it. */
  private Step withinCapacity(Step step) {
    return step.isValid()
            && step.verdict() != Verdict.OVER
            && step.load() > capacity
            && step.leastTps() <= capacity
        ? step.ruled(
            Ruling.over(Ruling.OverBy.RESPONSE, StepReason.Plain.OVER_CAPACITY), step.limits())
        : step;
  }

  /** As if the run had only one of its limits. */
  public Curve judgedBy(int limit) {
    return new Curve(
        all().stream()
            .flatMap(level -> level.windows().stream())
            .map(step -> step.judgedBy(limit))
            .toList(),
        new Question(
            question.ramp(),
            question.rule().only(limit),
            question.types(),
            question.clients(),
            question.checkpoints(),
            question.expected()));
  }

  Question question() {
    return question;
  }

  LoadModel by() {
    return question.by();
  }

  double capacity() {
    return capacity;
  }

  public Optional<StepsAtLoad> low() {
    return low;
  }

  public Optional<StepsAtLoad> high() {
    return high;
  }

  /** Zero while no level is under. */
  public double lowLoad() {
    return low.map(StepsAtLoad::load).orElse(0.0);
  }

  public Cutoff.Bracket bracket() {
    return new Cutoff.Bracket(
        low.map(StepsAtLoad::load).orElse(null), high.map(StepsAtLoad::load).orElse(null));
  }

  Optional<StepsAtLoad> at(double load) {
    return Optional.ofNullable(levels.get(load));
  }

  public Collection<StepsAtLoad> all() {
    return levels.values();
  }

  /** The loads of the levels with a verdict, ascending. */
  public DoubleStream loads(Verdict verdict) {
    return all().stream().filter(level -> level.is(verdict)).mapToDouble(StepsAtLoad::load);
  }

  List<StepsAtLoad> ends() {
    return Stream.concat(low.stream(), high.stream()).toList();
  }

  /** The levels strictly between the ends, none of which is clearly under or over. */
  public List<StepsAtLoad> inside() {
    return List.copyOf(
        levels
            .subMap(lowLoad(), false, high.map(StepsAtLoad::load).orElse(Double.MAX_VALUE), false)
            .values());
  }
}
