package dev.headroom.analysis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Bottleneck.Cause;
import dev.headroom.db.engine.Engines;
import dev.headroom.result.Audit;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.HoldFigures;
import dev.headroom.result.Measurement;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Telemetry.Activity;
import dev.headroom.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what limited a backend, from its hold or else from the first step over the limit. Pure. */
public final class Diagnosis {
  /** From here on, faster storage could add little. */
  private static final double FULL_CPU = 0.85;

  private static final double BUSY_CPU = 0.7;
  private static final double MAJORITY = 0.5;

  /** Of the sessions that were not waiting for a lock. */
  private static final double CLEAR_MAJORITY = 0.6;

  /** With fewer, samples of the sessions are mostly luck. */
  private static final double FEWEST_BUSY_SESSIONS = 0.3;

  private final Measurement step;
  private final Optional<Telemetry.Server> server;
  private final Optional<Telemetry.Host> host;
  private final Map<Activity, Double> shares;

  private Diagnosis(Measurement step) {
    this.step = step;
    this.server = step.server();
    this.host = step.host();
    this.shares = server.map(Telemetry.Server::busyShares).orElse(Map.of());
  }

  public static Bottleneck of(BackendResult backend) {
    if (backend.setup().filter(Run.Setup::embedded).isPresent()) {
      return Bottleneck.unknown("an embedded engine cannot be told from the generator");
    }
    List<Bottleneck> byRun = backend.runs().stream().map(run -> of(backend, run)).toList();
    return byRun.stream().map(Bottleneck::cause).distinct().count() == 1
        ? byRun.get(0)
        : Bottleneck.unknown(
            "its repeats differ: "
                + byRun.stream().map(each -> each.cause().title()).collect(joining(", ")));
  }

  private static Bottleneck of(BackendResult backend, Run run) {
    if (run.cutoff().endedByErrors()) {
      return Bottleneck.unknown("errors ended the search");
    }
    Optional<? extends Measurement> evidence = atTheLimit(backend, run);
    if (evidence.isPresent()) {
      return new Diagnosis(evidence.get()).bottleneck();
    }

    double passed = requireNonNullElse(run.cutoff().steps().low(), 0.0);
    Step invalid =
        last(
                backend.allStepsOf(run.repeat()),
                step ->
                    step.verdict() == Verdict.INVALID
                        && !step.lostAnAgent()
                        && step.load() > passed)
            .orElse(null);
    return invalid != null && run.finished() && run.cutoff().reason() != null
        ? new Bottleneck(
            Cause.GENERATOR, invalid.offered(), List.of(String.valueOf(invalid.reason())))
        : Bottleneck.unknown("no step was clearly over the limit");
  }

  /** A hold below a load that fails or collapses never met the limit. */
  static Optional<? extends Measurement> atTheLimit(BackendResult backend, Run run) {
    Cutoff cutoff = run.cutoff();
    if (cutoff.outcome() == Cutoff.Outcome.ABOVE_RANGE) {
      return Optional.empty();
    }
    Optional<HoldFigures> hold = backend.holdOf(run);
    if (hold.isPresent() && !cutoff.belowACeiling()) {
      return hold;
    }
    return last(
            backend.heldStepsOf(run.repeat()),
            step ->
                (step.overBy() == Step.OverBy.ERRORS || step.lagging())
                    && Objects.equals(step.load(), cutoff.high()))
        .or(() -> backend.firstOver(run));
  }

  private static Optional<Step> last(List<Step> steps, Predicate<Step> wanted) {
    return steps.stream().filter(wanted).reduce((earlier, later) -> later);
  }

  private Bottleneck bottleneck() {
    Cause cause = cause();
    return new Bottleneck(cause, step.offered(), Evidence.of(step, cause));
  }

  private Cause cause() {
    if (step instanceof Step window && window.overBy() == Step.OverBy.ERRORS) {
      return Cause.CANNOT_TELL;
    }
    if (step instanceof Step window && window.lagging()) {
      return Cause.REPLICATION;
    }
    if (host.filter(Diagnosis::isFull).isPresent()) {
      return onFullProcessor(host.get());
    }
    if (step.audit().poolHeldBack(step.telemetry())) {
      return Cause.POOL;
    }
    if (busySessions() < FEWEST_BUSY_SESSIONS) {
      return Cause.CANNOT_TELL;
    }
    double locked = shares.getOrDefault(Activity.LOCK, 0.0);
    if (locked >= MAJORITY) {
      return Cause.LOCKS;
    }
    // The pool or the storage: the light step that would tell them apart may have been cold.
    if (step.audit().queuedForThePool()) {
      return Cause.CANNOT_TELL;
    }
    // Those who wait for a lock wait, in the end, for whatever its holder is doing.
    return shares.entrySet().stream()
        .filter(
            share ->
                share.getKey() != Activity.LOCK
                    && share.getValue() >= CLEAR_MAJORITY * (1 - locked))
        .findFirst()
        .map(share -> causeOf(share.getKey()))
        .orElse(Cause.CANNOT_TELL);
  }

  /** Other work may be what keeps the host busy, so the sessions have to agree. */
  private Cause onFullProcessor(Telemetry.Host machine) {
    if (Stream.of(
            shareOf(Activity.LOCK),
            shareOf(Activity.LOG),
            shareOf(Activity.DATA_READ, Activity.DATA_WRITE))
        .anyMatch(share -> share >= MAJORITY)) {
      return Cause.CANNOT_TELL;
    }
    double users =
        requireNonNullElse(machine.headroomCpu(), 0.0)
            + step.audit().agentsOrNone().stream().mapToDouble(Audit.Agent::cpu).sum();
    if (machine.shared() && users > MAJORITY * machine.cpu()) {
      return Cause.GENERATOR;
    }
    double unseen =
        server.stream()
            .flatMap(known -> known.waits().stream())
            .filter(wait -> Engines.mayBeRunning(wait.event()))
            .mapToDouble(Telemetry.Wait::sessions)
            .sum();
    double running = busySessions() * shareOf(Activity.RUNNING) + unseen;
    double waiting = busySessions() * shareOf(Activity.OTHER) - unseen;
    return running >= MAJORITY * machine.cores() && waiting < MAJORITY * busySessions()
        ? Cause.SERVER_CPU
        : Cause.CANNOT_TELL;
  }

  static boolean isFull(Telemetry.Host host) {
    return host.cpu() >= FULL_CPU;
  }

  private double shareOf(Activity... activities) {
    return server.map(known -> known.shareOf(activities)).orElse(0.0);
  }

  private Cause causeOf(Activity activity) {
    return switch (activity) {
      case DATA_READ -> Cause.DATA_READS;
      case DATA_WRITE -> Cause.DATA_WRITES;
      case LOG -> Cause.LOG_WRITES;
      // With cores to spare, something that the host does not show holds them up.
      case RUNNING ->
          host.filter(machine -> machine.cpu() < BUSY_CPU).isPresent()
              ? Cause.CANNOT_TELL
              : Cause.SERVER_CPU;
      case LOCK, CLIENT, OTHER, IDLE -> Cause.CANNOT_TELL;
    };
  }

  private double busySessions() {
    return server.map(Telemetry.Server::sessions).orElse(Map.of()).entrySet().stream()
        .filter(entry -> entry.getKey() != Activity.IDLE)
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }
}
