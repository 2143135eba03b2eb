package dev.headroom.telemetry;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.step.Telemetry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Watches one backend for the length of its run, and tells afterwards what any window held. */
public final class TelemetryCollector implements AutoCloseable {
  /** The gauge that a power meter's readings have. */
  public static final String WATTS = "watts";

  private static final Duration FASTEST_BEAT = Duration.ofMillis(500);
  private static final int MAX_READINGS_A_WINDOW = 2000;

  /** The host has mostly counters, which need no sampling, and its disks are dear to read. */
  private static final int HOST_READINGS_A_WINDOW = 30;

  /** A meter's command starts a process each time, and meters are slow to change. */
  private static final int METER_READINGS_A_WINDOW = 12;

  /**
   * What there is to watch.
   *
   * @param hostIsShared whether the server's host runs the users too
   */
  public record Sources(
      Optional<ReadingSource> server,
      Optional<ReadingSource> host,
      boolean hostIsShared,
      Optional<ReadingSource> power,
      List<Replica> replicas) {}

  /** What there is to watch of one replica. */
  public record Replica(String url, ReadingSource lag, Optional<ReadingSource> server) {}

  private final Sources sources;
  private final Duration memory;
  private final IdentityHashMap<ReadingSource, Sampler> samplers = new IdentityHashMap<>();

  /** {@code lateness} is how long after its end a window may be asked about. */
  public TelemetryCollector(Sources sources, Ramp.Span window, Duration lateness) {
    this.sources = sources;
    this.memory = window.most().plus(lateness);
    Duration beat = window.most().dividedBy(MAX_READINGS_A_WINDOW);
    sample(sources.server(), beat);
    sample(sources.host(), window.least().dividedBy(HOST_READINGS_A_WINDOW));
    sample(sources.power(), window.least().dividedBy(METER_READINGS_A_WINDOW));
    for (Replica replica : sources.replicas()) {
      sample(Optional.of(replica.lag()), beat);
      sample(replica.server(), beat);
    }
  }

  private void sample(Optional<ReadingSource> source, Duration wanted) {
    Duration beat = Collections.max(List.of(wanted, FASTEST_BEAT));
    source.ifPresent(each -> samplers.put(each, new Sampler(each, beat, memory)));
  }

  /** The times are {@link System#nanoTime}'s. */
  public Telemetry between(long from, long to) {
    Function<ReadingSource, ReadingWindow> read = source -> samplerOf(source).between(from, to);
    Optional<ReadingWindow> server = sources.server().map(read);
    Optional<ReadingWindow> host = sources.host().map(read);
    Optional<ReadingWindow> power = sources.power().map(read);
    List<String> notes = new ArrayList<>();
    server.ifPresentOrElse(
        window -> notes.addAll(window.notes("the server")),
        () -> notes.add("Headroom reads no figures on this engine's I/O or its waits"));
    host.ifPresent(window -> notes.addAll(window.notes("the host")));
    if (host.isEmpty() && server.isPresent()) {
      notes.add(
          "no figures on the host, as the server was not found on this machine and has no `monitor`");
    }
    power.ifPresent(window -> notes.addAll(window.notes("the power meter")));
    List<Telemetry.Replica> replicas = new ArrayList<>();
    for (Replica replica : sources.replicas()) {
      ReadingWindow lag = read.apply(replica.lag());
      notes.addAll(lag.notes("a replica's lag"));
      Telemetry.Server own = replica.server().map(read).map(TelemetrySummary::server).orElse(null);
      replicas.add(new Telemetry.Replica(replica.url(), TelemetrySummary.lag(lag), own));
    }
    return new Telemetry(
        server.map(TelemetrySummary::server).orElse(null),
        host.map(window -> TelemetrySummary.host(window, sources.hostIsShared())).orElse(null),
        power.map(window -> TelemetrySummary.fine(window.mean(WATTS))).orElse(null),
        replicas.isEmpty() ? null : replicas,
        notes);
  }

  /** The lag of the replica that is furthest behind now. */
  public Duration replicationLag() {
    double seconds =
        sources.replicas().stream()
            .flatMap(replica -> samplerOf(replica.lag()).latest().stream())
            .mapToDouble(reading -> reading.gauges().getOrDefault(LagSource.LAG, 0.0))
            .max()
            .orElse(0);
    return Duration.ofMillis(Math.round(1e3 * seconds));
  }

  private Sampler samplerOf(ReadingSource source) {
    return requireNonNull(samplers.get(source));
  }

  @Override
  public void close() {
    samplers.values().forEach(Sampler::close);
  }
}
