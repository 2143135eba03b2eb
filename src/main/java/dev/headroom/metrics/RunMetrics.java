package dev.headroom.metrics;

import dev.headroom.result.step.Phase;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import dev.headroom.text.Figures;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the closed seconds of a run. Thread-safe. */
final class RunMetrics {
  private static final double MICROS = 1e6;

  private static final double ANY = Double.POSITIVE_INFINITY;

  /** Upper bounds in seconds. */
  private static final double[] BUCKETS = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
    30, 60, ANY
  };

  private record Sum(SecondListener.Second latest, Totals totals) {}

  private final Map<String, Sum> backends = new LinkedHashMap<>();
  private @Nullable String running;

  synchronized void add(SecondListener.Second second) {
    Sum before = backends.get(second.backend());
    Totals totals = before == null ? new Totals(second.types().size()) : before.totals;
    totals.add(second.totals());
    backends.put(second.backend(), new Sum(second, totals));
    running = second.backend();
  }

  /** The counts stay, and the load is over. */
  synchronized void end() {
    running = null;
  }

  synchronized MetricSnapshots collect() {
    GaugeSnapshot.Builder load = gauge("headroom_load", "The users, or the arrivals per second.");
    GaugeSnapshot.Builder step =
        gauge("headroom_step", "The number of the step or of the hold's window.");
    GaugeSnapshot.Builder phase = gauge("headroom_phase", "1 for the phase that the run is in.");
    CounterSnapshot.Builder transactions =
        CounterSnapshot.builder()
            .name("headroom_transactions")
            .help("Transactions, by how they ended.");
    HistogramSnapshot.Builder response =
        histogram("headroom_response_seconds", "From when a transaction was due until its answer.");
    HistogramSnapshot.Builder lag =
        histogram(
            "headroom_generator_lag_seconds",
            "How late Headroom sent a transaction, with a connection free.");
    backends.forEach(
        (name, sum) -> {
          Labels backend = Labels.of("backend", name);
          SecondListener.Second latest = sum.latest;
          boolean live = name.equals(running);
          Labels by = backend.add("by", latest.load().model().key());
          load.dataPoint(value(by, live ? latest.load().value() : 0));
          step.dataPoint(value(backend, latest.step()));
          for (Phase each : Phase.values()) {
            boolean now = live && each == latest.phase();
            phase.dataPoint(value(backend.add("phase", Figures.word(each)), now ? 1 : 0));
          }
          lag.dataPoint(distribution(backend, sum.totals.lag()));
          for (int index = 0; index < latest.types().size(); index++) {
            Labels type = backend.add("transaction", latest.types().get(index));
            Tally tally = sum.totals.type(index);
            response.dataPoint(distribution(type, tally.response()));
            for (Outcome outcome : Outcome.values()) {
              transactions.dataPoint(
                  CounterSnapshot.CounterDataPointSnapshot.builder()
                      .labels(type.add("outcome", outcome.name().toLowerCase(Locale.ROOT)))
                      .value((double) tally.count(outcome))
                      .build());
            }
          }
        });
    return MetricSnapshots.of(
        load.build(),
        step.build(),
        phase.build(),
        transactions.build(),
        response.build(),
        lag.build());
  }

  private static GaugeSnapshot.Builder gauge(String name, String help) {
    return GaugeSnapshot.builder().name(name).help(help);
  }

  private static HistogramSnapshot.Builder histogram(String name, String help) {
    return HistogramSnapshot.builder().name(name).help(help);
  }

  private static GaugeSnapshot.GaugeDataPointSnapshot value(Labels labels, double value) {
    return GaugeSnapshot.GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static HistogramSnapshot.HistogramDataPointSnapshot distribution(
      Labels labels, Timings timings) {
    long[] counts = new long[BUCKETS.length];
    long left = timings.count();
    for (int bucket = 0; bucket < BUCKETS.length; bucket++) {
      long over = timings.countOver(Math.round(BUCKETS[bucket] * MICROS));
      counts[bucket] = left - over;
      left = over;
    }
    return HistogramSnapshot.HistogramDataPointSnapshot.builder()
        .labels(labels)
        .classicHistogramBuckets(ClassicHistogramBuckets.of(BUCKETS, counts))
        .sum((double) timings.sumMicros() / MICROS)
        .build();
  }
}
