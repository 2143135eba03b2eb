package dev.headroom.metrics;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.jvm.Threads;
import dev.headroom.text.BadInputException;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Serves a run's figures at /metrics, on one address. */
public final class MetricsServer implements SecondListener {
  /** Prometheus scrapes once a minute by default. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);

  /** Prometheus's own default time-out for a scrape. */
  private static final Duration LONGEST_REPLY = Duration.ofSeconds(10);

  private static final int MOST_REPLIES = 10;
  private static final Duration SLACK = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(100);

  private final RunMetrics metrics = new RunMetrics();
  private final ExecutorService replies =
      Executors.newFixedThreadPool(MOST_REPLIES, job -> Threads.daemon("metrics", job));
  private final BooleanSupplier cancelled;
  private final Consumer<String> note;
  private final HTTPServer server;
  private volatile Scrapes scrapes = new Scrapes(0, 0, Duration.ZERO);

  /** The last one's time on the nanosecond clock, and how long after the one before it came. */
  private record Scrapes(int count, long nanos, Duration interval) {
    Scrapes next() {
      long now = System.nanoTime();
      return new Scrapes(count + 1, now, Duration.ofNanos(now - nanos));
    }
  }

  public MetricsServer(String address, BooleanSupplier cancelled, Consumer<String> note) {
    this.cancelled = cancelled;
    this.note = note;
    HostAndPort parts = parse(address);
    PrometheusRegistry registry = new PrometheusRegistry();
    MultiCollector counting = this::scrape;
    registry.register(counting);
    try {
      server =
          HTTPServer.builder()
              .inetAddress(InetAddress.getByName(parts.getHost()))
              .port(parts.getPort())
              .registry(registry)
              .executorService(replies)
              .buildAndStart();
    } catch (IOException e) {
      throw new BadInputException(
          "--metrics cannot listen on %s (%s); name an address of this machine, and a free port"
              .formatted(address, e.getMessage()));
    }
    note.accept(
        "Live figures are at http://%s/metrics"
            .formatted(HostAndPort.fromParts(parts.getHost(), server.getPort())));
  }

  private synchronized MetricSnapshots scrape() {
    scrapes = scrapes.next();
    return metrics.collect();
  }

  /** With no default for either part, so that it never listens where it was not told to. */
  private static HostAndPort parse(String address) {
    try {
      HostAndPort parts = HostAndPort.fromString(address.strip()).requireBracketsForIPv6();
      if (parts.hasPort() && !parts.getHost().isEmpty()) {
        return parts;
      }
    } catch (IllegalArgumentException e) {
      // The message below says what is wanted.
    }
    throw new BadInputException(
        "--metrics must be HOST:PORT, such as 127.0.0.1:9464, or 0.0.0.0:9464 for every address; not '%s'"
            .formatted(address));
  }

  @Override
  public void closed(Second second) {
    metrics.add(second);
  }

  /** Waits for the next scrape, if one is due soon, so that the last seconds are not lost. */
  @Override
  public void close() {
    metrics.end();
    Scrapes last = scrapes;
    Duration wait = last.interval.plus(SLACK);
    if (last.count > 1 && wait.compareTo(LONGEST_WAIT) <= 0) {
      note.accept("Waiting for the last scrape of the figures.");
      while (scrapes.count == last.count
          && System.nanoTime() - last.nanos < wait.toNanos()
          && !cancelled.getAsBoolean()) {
        Uninterruptibles.sleepUninterruptibly(POLL);
      }
    }
    // Closing the server would cut off a reply that has begun.
    replies.shutdown();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(replies, LONGEST_REPLY)) {
      note.accept("The last scrape did not end, so the last seconds may be missing there.");
    }
    server.close();
  }
}
