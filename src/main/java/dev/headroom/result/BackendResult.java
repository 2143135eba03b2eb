package dev.headroom.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One backend's part of a result.
 *
 * @param cutoff what its runs say together
 * @param steps of all its runs, in the order run
 */
@JsonPropertyOrder({"name", "given", "cutoff", "bottleneck"})
public record BackendResult(
    String name, Given given, Cutoff cutoff, List<Step> steps, List<Run> runs) {

  public static BackendResult pending(String name, Given given, int repeats) {
    return of(
        name, given, List.of(), IntStream.rangeClosed(1, repeats).mapToObj(Run::pending).toList());
  }

  private static BackendResult of(String name, Given given, List<Step> steps, List<Run> runs) {
    return new BackendResult(
        name, given, Repeats.combine(runs.stream().map(Run::cutoff).toList()), steps, runs);
  }

  /** Saved for scripts, but always worked out afresh from the steps. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public Bottleneck bottleneck() {
    return Diagnosis.of(this);
  }

  /** Whether it has an answer, from runs that kept every commit that a ledger counted. */
  public boolean trustworthy() {
    return cutoff.outcome() != Cutoff.Outcome.INCONCLUSIVE
        && runs.stream()
            .allMatch(
                run ->
                    run.finished()
                        && run.openLedger() == null
                        && (run.ledger() == null || run.ledger().balances()));
  }

  public Run run(int repeat) {
    return runs.get(repeat - 1);
  }

  public List<Step> stepsOf(int repeat) {
    return steps.stream().filter(step -> step.repeat() == repeat).toList();
  }

  /** The conditions at the start of its first run. */
  public Optional<Run.Setup> setup() {
    return runs.stream().flatMap(run -> Stream.ofNullable(run.setup())).findFirst();
  }

  public Optional<Probe> probe() {
    return runs.stream().flatMap(run -> Stream.ofNullable(run.probe())).findFirst();
  }

  public BackendResult withRun(Run changed) {
    return of(
        name,
        given,
        steps,
        runs.stream().map(run -> run.repeat() == changed.repeat() ? changed : run).toList());
  }

  public BackendResult withStep(Step step) {
    return of(name, given, Stream.concat(steps.stream(), Stream.of(step)).toList(), runs);
  }
}
