package dev.headroom.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.engine.Agent;
import dev.headroom.engine.Scheduler;
import dev.headroom.engine.Seats;
import dev.headroom.fleet.wire.StationGrpc;
import dev.headroom.fleet.wire.Wire;
import dev.headroom.plan.Address;
import dev.headroom.stats.Interval;
import dev.headroom.stats.Outcome;
import dev.headroom.telemetry.HostSource;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.Source;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Session;
import dev.headroom.workload.Workload;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The {@code agent} command: serves one console at a time, and only those that have the key. */
public final class AgentServer implements AutoCloseable {
  /** Also clears away the connections of consoles that vanished. */
  private static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

  /**
   * What every hold on this agent shares.
   *
   * @param drivers the jars for backends that bring their own
   * @param turn has one permit, which the console that is being served holds
   */
  record Premises(
      String version,
      Function<Job, Workload> workloads,
      List<String> drivers,
      Consumer<String> log,
      Semaphore turn) {
    Optional<Status> refusal(Wire.Greeting console) {
      return console.getVersion().equals(version)
          ? Optional.empty()
          : Optional.of(
              Status.FAILED_PRECONDITION.withDescription(
                  "it runs Headroom "
                      + version
                      + " and the console runs "
                      + console.getVersion()
                      + "; give both the same jar"));
    }
  }

  /** A job holds the columns of the CSV files that its parameters are drawn from. */
  private static final int LARGEST_ORDER_BYTES = 256_000_000;

  private static final Duration CLEANING_UP = Duration.ofSeconds(15);

  private final Semaphore turn = new Semaphore(1);
  private final Server server;

  public AgentServer(
      Address address,
      FleetKey key,
      String version,
      Function<Job, Workload> workloads,
      List<String> drivers,
      Consumer<String> log) {
    warmUp();
    InetSocketAddress socket = new InetSocketAddress(address.host(), address.port());
    try {
      server =
          NettyServerBuilder.forAddress(socket, key.forAgent())
              .addService(new Station(new Premises(version, workloads, drivers, log, turn)))
              .maxInboundMessageSize(LARGEST_ORDER_BYTES)
              .keepAliveTime(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
              .build()
              .start();
    } catch (IOException e) {
      throw new FleetException(
          "cannot listen on "
              + address
              + " ("
              + (socket.isUnresolved()
                  ? "no such host"
                  : requireNonNullElse(e.getCause(), e).getMessage())
              + "); give an address of this machine, or 0.0.0.0, with a free port");
    }
  }

  /**
   * Sends one second nowhere. The first loads many classes, which should not fall just as a run's
   * load begins.
   */
  private static void warmUp() {
    Mix mix = new Mix(List.of(new Mix.Type("any", 1, Duration.ZERO, Duration.ZERO, 0, 0)));
    Session nowhere = submission -> Reply.of(Outcome.COMMITTED, null);
    long origin = System.nanoTime();
    Agent agent =
        new Crew(new Scheduler(mix, 0, Seats.all(1), Heartbeat.SILENCE), List.of(nowhere), () -> {})
            .start(() -> System.nanoTime() - origin);
    agent.setUsers(1);
    agent.poll();
    for (Interval second : agent.stop()) {
      var unused =
          Wire.News.newBuilder().setSecond(Intervals.encode(second)).build().toByteString();
    }
  }

  public int port() {
    return server.getPort();
  }

  /** Waits for the console that is being served to be cleaned up after. */
  @Override
  public void close() {
    server.shutdownNow();
    try {
      if (turn.tryAcquire(CLEANING_UP.toSeconds(), TimeUnit.SECONDS)) {
        turn.release();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Station extends StationGrpc.StationImplBase {
    private final Premises premises;
    private final Source host = new HostSource();

    Station(Premises premises) {
      this.premises = premises;
    }

    @Override
    public StreamObserver<Wire.Order> serve(StreamObserver<Wire.News> news) {
      return Tenancy.begin(premises, news);
    }

    @Override
    public synchronized void readHost(
        Wire.Greeting console, StreamObserver<Wire.HostReading> reply) {
      premises
          .refusal(console)
          .ifPresentOrElse(
              status -> reply.onError(status.asException()),
              () -> {
                Reading reading = host.read();
                reply.onNext(
                    Wire.HostReading.newBuilder()
                        .putAllCounters(reading.counters())
                        .putAllGauges(reading.gauges())
                        .addAllNotes(reading.notes())
                        .build());
                reply.onCompleted();
              });
    }
  }
}
