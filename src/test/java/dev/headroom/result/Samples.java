package dev.headroom.result;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Variant;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Counts;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.StepReason;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Telemetry.Activity;
import dev.headroom.result.step.Times;
import dev.headroom.result.step.TransactionFigures;
import dev.headroom.result.step.Verdict;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Made-up results, for what is worked out from a saved one. */
public final class Samples {
  private Samples() {}

  /** A step with only what a test cares about set. */
  public static final class StepBuilder {
    private final int users;
    private final double meanMs;
    private Verdict verdict;
    private String reason;
    private Ruling.OverBy overBy = Ruling.OverBy.RESPONSE;
    private Boolean settled = true;
    private Double waitShare = 0.9;
    private Double slowdown = 20.0;
    private Map<Activity, Double> sessions;
    private Telemetry.Flow reads = new Telemetry.Flow(1000.0, 8e6, 5.0);
    private Telemetry.Host host;
    private Double watts;
    private Telemetry.Wait otherWait = new Telemetry.Wait("an event", Activity.OTHER, 1);

    private StepBuilder(int users, double meanMs) {
      this.users = users;
      this.meanMs = meanMs;
      verdict = meanMs > 1000 ? Verdict.OVER : Verdict.UNDER;
      reason = meanMs > 1000 ? "over the limit" : null;
    }

    public StepBuilder ruled(Verdict newVerdict, String newReason) {
      verdict = newVerdict;
      reason = newReason;
      return this;
    }

    public StepBuilder overBy(Ruling.OverBy cause) {
      overBy = cause;
      return ruled(Verdict.OVER, "9% failed");
    }

    public StepBuilder unsettled() {
      settled = false;
      return this;
    }

    public StepBuilder slowdown(double times) {
      slowdown = times;
      return this;
    }

    /** Such as "DATA_READ=8 LOCK=2". */
    public StepBuilder sessions(String text) {
      sessions = new EnumMap<>(Activity.class);
      for (String pair : text.split(" ", -1)) {
        sessions.put(
            Activity.valueOf(pair.split("=", -1)[0]), Double.valueOf(pair.split("=", -1)[1]));
      }
      return this;
    }

    public StepBuilder otherWait(String event, double count) {
      otherWait = new Telemetry.Wait(event, Activity.OTHER, count);
      return this;
    }

    public StepBuilder reads(double perSecond, Double ms) {
      reads = new Telemetry.Flow(perSecond, perSecond * 8192, ms);
      return this;
    }

    public StepBuilder cpu(double all, double headrooms) {
      host =
          new Telemetry.Host(
              true, 8, all, headrooms, 64_000_000_000L, 9_000_000_000L, List.of(), null, null);
      return this;
    }

    public StepBuilder watts(double measured) {
      watts = measured;
      return this;
    }

    public Step build() {
      double tps = users / (21 + meanMs / 1000);
      Times times =
          new Times(
              meanMs, meanMs * 0.8, meanMs * 2, meanMs * 3, meanMs * 5, meanMs * 8, meanMs * 9);
      Step.Range range = new Step.Range(meanMs * 0.95, meanMs * 1.05);
      Telemetry.Server server =
          sessions == null
              ? null
              : new Telemetry.Server(
                  reads,
                  new Telemetry.Flow(500.0, 1e7, null),
                  null,
                  new Telemetry.Flow(100.0, 5e6, 1.0),
                  0.9,
                  1.0,
                  20.0,
                  null,
                  sessions,
                  List.of(otherWait),
                  0.0,
                  null,
                  null);
      return new Step(
          ClosedLoop.USERS.of(users),
          1,
          new Ruling(
              verdict,
              reason == null ? null : new StepReason.Saved(reason),
              verdict == Verdict.OVER ? overBy : null),
          new Step.Period(settled, 0, 60, 120, 180),
          tps,
          new Counts((long) (tps * 120), 0, 0, 0, 0),
          List.of(new Step.Judged(meanMs, range, verdict, null)),
          times,
          new Step.Parts(0, meanMs * waitShare, meanMs * (1 - waitShare)),
          new Step.Intervals(new Step.Range(0.99 * tps, 1.01 * tps), range),
          new Audit(
              null, 0.1, 0, 0, (double) users, null, waitShare, slowdown, List.of(), List.of()),
          Map.of(
              "new-order",
              new TransactionFigures(
                  tps * 0.45, new Counts(1, 0, 0, 0, 0), times, null, null, null, null)),
          Map.of(),
          List.of(),
          new Telemetry(server, host, watts, null, List.of()));
    }
  }

  public static int users(Step step) {
    return (int) step.load();
  }

  public static Integer users(Cutoff cutoff) {
    return cutoff instanceof Cutoff.Found found ? found.load().intValue() : null;
  }

  public static String reason(Cutoff cutoff) {
    return ((Cutoff.Unknown) cutoff).reason().message();
  }

  public static List<Finding> findings(Cutoff cutoff) {
    return List.copyOf(cutoff.basis().findings());
  }

  public static StepBuilder step(int users, double meanMs) {
    return new StepBuilder(users, meanMs);
  }

  /** "10000" is found within 1%; "1000-2000", ">1000", "<1000" and "?" are the other outcomes. */
  public static Cutoff cutoff(String text) {
    int[] numbers =
        Pattern.compile("\\d+")
            .matcher(text)
            .results()
            .mapToInt(match -> Integer.parseInt(match.group()))
            .toArray();
    return switch (text.replaceAll("\\d", "")) {
      case "" ->
          Cutoff.found(
              ClosedLoop.USERS,
              numbers[0],
              Math.floorDiv(numbers[0] * 99, 100),
              Math.floorDiv(numbers[0] * 101, 100));
      case "-" -> Cutoff.found(ClosedLoop.USERS, numbers[0], numbers[0], numbers[1]);
      case ">" -> Cutoff.atLeast(ClosedLoop.USERS, numbers[0]);
      case "<" -> Cutoff.below(ClosedLoop.USERS, numbers[0]);
      default -> Cutoff.unknown(ClosedLoop.USERS, CutoffReason.Plain.SEARCH_UNFINISHED);
    };
  }

  /** A finished backend that data reads limit, with a step at each end of its cutoff. */
  public static BackendResult backend(String name, String cutoff) {
    Cutoff known = cutoff(cutoff);
    return backend(
        name,
        known,
        Stream.concat(
                Stream.ofNullable(known.low()).map(users -> step(users.intValue(), 700)),
                Stream.ofNullable(known.high()).map(users -> step(users.intValue(), 1400)))
            .map(step -> step.sessions("DATA_READ=9 RUNNING=1"))
            .toArray(StepBuilder[]::new));
  }

  public static BackendResult backend(String name, Cutoff cutoff, StepBuilder... steps) {
    Run run =
        run(1, cutoff, setup(Map.of("fsync", "on"), null), new Ledger("new-order", 9, 0, 9, 0, 0));
    return new BackendResult(
        name,
        given(null, null),
        cutoff,
        Arrays.stream(steps).map(StepBuilder::build).toList(),
        List.of(),
        List.of(run));
  }

  public static Run run(int repeat, Cutoff cutoff, Run.Setup setup, Ledger ledger) {
    return new Run(
        repeat, true, cutoff, setup, null, ledger, null, null, List.of(), null, null, null, null,
        null, null);
  }

  /** With a hold for each repeat, whose interval reaches so far to each side. */
  public static BackendResult held(String name, double margin, double... cutoffs) {
    return repeated(
        name,
        DoubleStream.of(cutoffs)
            .mapToObj(
                load ->
                    Cutoff.found(
                        ClosedLoop.USERS,
                        Math.rint(load),
                        Math.floor(load / (1 + margin)),
                        Math.ceil(load * (1 + margin))))
            .map(
                cutoff ->
                    cutoff.restingOn(
                        cutoff.bracket(), new Hold(3600, 0, 3600, null, List.of()), List.of()))
            .toList());
  }

  public static BackendResult repeated(String name, List<Cutoff> cutoffs) {
    Run model = backend(name, "1000").run(1);
    List<Run> runs = new ArrayList<>();
    for (Cutoff cutoff : cutoffs) {
      runs.add(run(runs.size() + 1, cutoff, model.setup(), model.ledger()));
    }
    return BackendResult.of(name, given(null, null), List.of(), List.of(), runs);
  }

  public static BackendResult variant(BackendResult backend, Map<String, String> values) {
    Variant variant = new Variant("db", new TreeMap<>(values));
    return new BackendResult(
        "db " + variant.label(),
        new Backend.Facts(null, null, null, null, null, null, variant),
        backend.cutoff(),
        backend.steps(),
        List.of(),
        backend.runs());
  }

  public static Result onDay(int day, Result result) {
    return new Result(
        result.status(),
        result.name(),
        result.about(),
        result.headroom(),
        Instant.parse("2026-01-01T02:00:00Z").plus(Duration.ofDays(day)),
        false,
        result.limits(),
        result.workload(),
        result.backends(),
        result.settings());
  }

  public static Run.Setup setup(Map<String, String> settings, Run.Sizes sizes) {
    return new Run.Setup(
        "jdbc:postgresql://db/bench",
        "PostgreSQL",
        "18",
        false,
        Map.of("connections", "50"),
        settings,
        sizes,
        null);
  }

  public static Backend.Facts given(Double watts, Double price) {
    return new Backend.Facts(null, watts, price, null, null, null, null);
  }

  public static Step with(Step step, Telemetry telemetry) {
    return with(step, step.transactions(), telemetry);
  }

  public static Step with(Step step, Map<String, TransactionFigures> types, Telemetry telemetry) {
    return new Step(
        step.offered(),
        step.repeat(),
        step.ruling(),
        step.period(),
        step.tps(),
        step.counts(),
        step.limits(),
        step.responseMs(),
        step.partsMs(),
        step.intervals(),
        step.audit(),
        types,
        step.errors(),
        step.nodes(),
        telemetry);
  }

  public static BackendResult with(BackendResult backend, Backend.Facts given) {
    return new BackendResult(
        backend.name(),
        given,
        backend.cutoff(),
        backend.steps(),
        backend.holdWindows(),
        backend.runs());
  }

  public static BackendResult with(BackendResult backend, Run.Setup setup) {
    return backend.withRun(backend.run(1).withSetup(setup));
  }

  public static Result result(BackendResult... backends) {
    return result(Map.of("tpcc.warehouses", "100"), backends);
  }

  public static Result result(Map<String, String> settings, BackendResult... backends) {
    return new Result(
        Result.Status.COMPLETE,
        "sample",
        new Plan.About(null, "$", 0.10, null, null, null),
        "test",
        Instant.EPOCH,
        false,
        List.of(new Limit(Metric.MEAN, List.of(), 1000)),
        new Result.WorkloadFacts(21, "Derived from TPC-C.", List.of("A deviation."), null),
        List.of(backends),
        settings);
  }

  public static Path save(Result result, Path directory) {
    try (ResultFolder folder = ResultFolder.create(directory)) {
      folder.save(result);
    }
    return directory;
  }
}
