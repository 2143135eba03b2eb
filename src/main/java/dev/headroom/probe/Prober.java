package dev.headroom.probe;

import dev.headroom.config.model.IoPattern;
import dev.headroom.config.model.ProbePlan;
import dev.headroom.result.Probe;
import dev.headroom.result.step.Rounding;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.jspecify.annotations.Nullable;

/** Carries out a probe on any number of hosts, each pass on all of them at once. */
public final class Prober {
  static final long FILL_BLOCK = 1 << 20;

  /** A fill goes in pieces, so that its progress shows. */
  private static final long SMALLEST_PIECE = 256 * FILL_BLOCK;

  private static final int MOST_PIECES = 50;

  private static final Duration WARMUP = Duration.ofSeconds(2);
  private static final IoPattern REWRITE =
      new IoPattern("precondition", 4096, 0, 32, 1, true, false);

  private static final double WIDEST_RANGE = 0.2;
  private static final double STEEPEST_TREND = 0.1;

  private final ProbePlan plan;
  private final List<Volume> volumes;
  private final Consumer<String> notes;
  private final BiConsumer<String, Double> progress;
  private final long fileBytes;
  private final List<Probe.Measurement> measurements = new ArrayList<>();
  private List<Probe.Host> hosts = List.of();
  private Probe.@Nullable Preconditioning preconditioning;

  /** {@code progress} is often told a stage and how much of it is done, and may throw to stop. */
  public Prober(
      ProbePlan plan,
      List<Volume> volumes,
      Consumer<String> notes,
      BiConsumer<String, Double> progress) {
    this.plan = plan;
    this.volumes = volumes;
    this.notes = notes;
    this.progress = progress;
    this.fileBytes = plan.sizeBytes() / FILL_BLOCK * FILL_BLOCK;
  }

  /** What a probe will write and how long it will take, in words. */
  public static String describe(ProbePlan plan, int hosts) {
    long writing = plan.patterns().stream().filter(pattern -> pattern.readPercent() < 100).count();
    Duration pass = warmup(plan).plus(plan.time());
    String size = Figures.bytes((double) plan.sizeBytes());
    String from = hosts > 1 ? " from each of " + hosts + " hosts" : "";
    String rewrites =
        plan.precondition() == null
            ? ""
            : " twice, rewrites it as fast as the storage goes for up to "
                + Durations.show(plan.precondition());
    String writes = ", of which " + Durations.show(pass.multipliedBy(writing)) + " with writes";
    String time = Durations.show(pass.multipliedBy(plan.patterns().size()));
    return "fills a test file of %s in %s, then measures for %s"
        .formatted(size + from, plan.directory() + rewrites, writing == 0 ? time : time + writes);
  }

  private static Duration warmup(ProbePlan plan) {
    return Collections.min(List.of(WARMUP, Duration.ofSeconds(plan.time().toSeconds() / 2)));
  }

  /** Passes on all that it has measured after each figure, and closes the volumes. */
  public Probe run(Consumer<Probe> save) {
    try {
      prepare(save);
      for (IoPattern pattern : plan.patterns()) {
        measure(pattern);
        save.accept(soFar(false));
      }
      save.accept(soFar(true));
      return soFar(true);
    } finally {
      volumes.forEach(Volume::close);
    }
  }

  private void prepare(Consumer<Probe> save) {
    // The hosts are taken to share the storage, so it must hold the files of all.
    volumes.forEach(volume -> volume.inspect(plan.directory(), fileBytes * volumes.size()));
    notes.accept("The probe " + describe(plan, volumes.size()) + ".");
    Runnable starting = () -> progress.accept("starting", 0.0);
    hosts =
        volumes.stream().map(each -> each.create(plan.directory(), fileBytes, starting)).toList();
    if (!soFar(false).direct()) {
      notes.accept(
          "warning: direct I/O is not available there, so the figures will be the page cache's");
    }
    // A block that was never written is read without asking the storage.
    fill("filling the test file");
    if (plan.precondition() != null) {
      fill("filling it again");
      rewrite(plan.precondition(), save);
    }
  }

  private void fill(String stage) {
    long piece = Math.max(SMALLEST_PIECE, fileBytes / MOST_PIECES / FILL_BLOCK * FILL_BLOCK);
    for (long offset = 0; offset < fileBytes; offset += piece) {
      double done = (double) offset / fileBytes;
      onAll(
          new FioJob.Fill(offset, Math.min(piece, fileBytes - offset)),
          () -> progress.accept(stage, done));
    }
    notes.accept("Wrote " + Figures.bytes((double) fileBytes * volumes.size()) + ".");
  }

  private void rewrite(Duration limit, Consumer<Probe> save) {
    List<Double> rounds = new ArrayList<>();
    long written = 2 * fileBytes * volumes.size();
    long most = limit.dividedBy(plan.time());
    FioJob.Timed round = new FioJob.Timed(REWRITE, Duration.ZERO, plan.time());
    while (rounds.size() < most && !areSteady(rounds)) {
      Sample.Flow writes = Sample.total(timed(round, "preconditioning")).write();
      rounds.add(Rounding.fine(writes.iops()));
      written += writes.bytes();
      preconditioning = new Probe.Preconditioning(areSteady(rounds), written, List.copyOf(rounds));
      save.accept(soFar(false));
      String total = Figures.bytes((double) writes.bytes() * most);
      notes.accept(
          "Round %s: %s write IOPS".formatted(rounds.size(), Figures.number(writes.iops()))
              + (rounds.size() == 1 ? "; at this rate the rounds write up to " + total : ""));
    }
  }

  private void measure(IoPattern pattern) {
    String stage = pattern.name() + " at depth " + pattern.queue();
    List<Sample> samples = timed(new FioJob.Timed(pattern, warmup(plan), plan.time()), stage);
    Probe.Rates total = Sample.total(samples).rates();
    if (total.iops() == 0) {
      throw new ProbeException(
          "the storage completed nothing of " + stage + "; measure for longer");
    }
    measurements.add(
        new Probe.Measurement(
            pattern.name(),
            pattern.blockBytes(),
            pattern.readPercent(),
            pattern.depth(),
            pattern.jobs(),
            pattern.random(),
            pattern.sync(),
            total,
            samples.stream().map(Sample::rates).toList()));
    notes.accept(stage + ": " + Figures.number(total.iops()) + " IOPS");
  }

  private List<Sample> timed(FioJob.Timed pass, String stage) {
    long start = System.nanoTime();
    double length = (double) pass.warmup().plus(pass.time()).toNanos();
    return onAll(
        pass, () -> progress.accept(stage, Math.min(1, (System.nanoTime() - start) / length)));
  }

  private List<Sample> onAll(FioJob pass, Runnable whileWaiting) {
    whileWaiting.run();
    volumes.forEach(volume -> volume.start(pass));
    return volumes.stream().map(volume -> volume.await(whileWaiting)).toList();
  }

  private Probe soFar(boolean complete) {
    return new Probe(
        plan.directory(),
        complete,
        fileBytes,
        plan.time().toSeconds(),
        hosts,
        preconditioning,
        List.copyOf(measurements));
  }

  /** Whether the rounds have stopped changing. Both bounds are shares of the last ones' mean. */
  private static boolean areSteady(List<Double> rounds) {
    int window = ProbePlan.SETTLING_ROUNDS;
    if (rounds.size() < window) {
      return false;
    }
    List<Double> last = rounds.subList(rounds.size() - window, rounds.size());
    SimpleRegression trend = new SimpleRegression();
    IntStream.range(0, window).forEach(round -> trend.addData(round, last.get(round)));
    double mean = last.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    return mean > 0
        && Collections.max(last) - Collections.min(last) <= WIDEST_RANGE * mean
        && Math.abs(trend.getSlope()) * (window - 1) <= STEEPEST_TREND * mean;
  }
}
