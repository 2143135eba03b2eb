package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Measurement;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Telemetry.Activity;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to try next, with the figures that suggest it. None of them is a measured gain. */
public sealed interface Advice {
  /** The answer may be wrong, so nothing should be built on it. */
  record MendCautions() implements Advice {}

  /** {@code times} is how many times the repeats would tell the two apart. */
  record MeasureMore(ComparedBackend best, ComparedBackend other, Contrast contrast, int times)
      implements Advice {}

  record CheaperAlike(ComparedBackend best, ComparedBackend cheaper, Contrast contrast)
      implements Advice {}

  /** The cutoff is outside the loads that were tried. */
  record WidenRange(ComparedBackend backend, boolean upwards) implements Advice {}

  /**
   * Give the backend more of what limits it.
   *
   * @param share what that cause took of the busy sessions, the host's CPU or the response time
   * @param meanMs of one read or write
   */
  record Relieve(
      ComparedBackend backend,
      Bottleneck.Cause cause,
      @Nullable Double share,
      @Nullable Double meanMs)
      implements Advice {}

  /** The cause is not known, and the server's host was not read. */
  record MonitorHost(ComparedBackend backend) implements Advice {}

  /** For the best backend, the most pressing first. */
  static List<Advice> of(ComparedResults results, Trust trust) {
    Stream<Advice> mend =
        trust.level() == Trust.Level.LOW && !trust.grave().isEmpty()
            ? Stream.of(new MendCautions())
            : Stream.empty();
    return Stream.concat(
            mend,
            Ranking.of(results).stream()
                .flatMap(
                    ranking ->
                        Stream.concat(
                            onChoice(ranking).stream(), onLimit(ranking.best()).stream())))
        .toList();
  }

  private static Optional<Advice> onChoice(Ranking ranking) {
    ComparedBackend best = ranking.best();
    Optional<Advice> cheaper =
        ranking.alike().stream()
            .filter(
                other -> isCheaper(other, best) && other.cutoff().sharp() && best.cutoff().sharp())
            .min(Comparator.comparingDouble(other -> requireNonNull(other.given().price())))
            .map(other -> new CheaperAlike(best, other, ranking.results().contrast(best, other)));
    return cheaper.or(
        () -> ranking.alike().stream().findFirst().flatMap(other -> measureMore(ranking, other)));
  }

  private static boolean isCheaper(ComparedBackend one, ComparedBackend other) {
    Double price = one.given().price();
    Double others = other.given().price();
    return price != null
        && others != null
        && price < others
        && one.result().about().currency().equals(other.result().about().currency());
  }

  private static Optional<Advice> measureMore(Ranking ranking, ComparedBackend next) {
    Contrast contrast = ranking.results().contrast(next, ranking.best());
    return Stream.ofNullable(contrast.tested())
        .flatMapToInt(ratio -> ratio.moreMeasuring().stream())
        .<Advice>mapToObj(times -> new MeasureMore(ranking.best(), next, contrast, times))
        .findFirst();
  }

  private static Optional<Advice> onLimit(ComparedBackend best) {
    Cutoff.Outcome outcome = best.cutoff().outcome();
    if (outcome != Cutoff.Outcome.FOUND) {
      return Optional.of(new WidenRange(best, outcome == Cutoff.Outcome.ABOVE_RANGE));
    }
    Bottleneck.Cause cause = best.bottleneck().cause();
    Optional<? extends Measurement> limit =
        Diagnosis.atTheLimit(best.backend(), best.backend().run(1));
    if (cause == Bottleneck.Cause.CANNOT_TELL) {
      return limit
          .filter(load -> best.bottleneck().load() != null && load.host().isEmpty())
          .map(load -> new MonitorHost(best));
    }
    return limit.map(load -> relieve(best, cause, load));
  }

  private static Advice relieve(ComparedBackend best, Bottleneck.Cause cause, Measurement load) {
    Optional<Telemetry.Server> server = load.server();
    Optional<Double> share =
        switch (cause) {
          case DATA_READS -> server.map(known -> known.shareOf(Activity.DATA_READ));
          case DATA_WRITES -> server.map(known -> known.shareOf(Activity.DATA_WRITE));
          case LOG_WRITES -> server.map(known -> known.shareOf(Activity.LOG));
          case LOCKS -> server.map(known -> known.shareOf(Activity.LOCK));
          case SERVER_CPU -> load.host().map(Telemetry.Host::cpu);
          case POOL -> Optional.ofNullable(load.audit().connectionWaitShare());
          case GENERATOR -> Optional.of(load.audit().generatorCpu());
          case REPLICATION, CANNOT_TELL -> Optional.empty();
        };
    return new Relieve(
        best,
        cause,
        share.orElse(null),
        server.flatMap(cause::flow).map(Telemetry.Flow::meanMs).orElse(null));
  }
}
