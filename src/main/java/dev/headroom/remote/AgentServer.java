package dev.headroom.remote;

import static com.google.common.util.concurrent.Uninterruptibles.tryAcquireUninterruptibly;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Address;
import dev.headroom.load.Agent;
import dev.headroom.load.LocalAgent;
import dev.headroom.load.PoolShare;
import dev.headroom.load.Scheduler;
import dev.headroom.loadgenerator.Job;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.remote.wire.StationGrpc;
import dev.headroom.remote.wire.Wire;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.SecondStats;
import dev.headroom.telemetry.HostSource;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.ReadingSource;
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
  /** Pings also clear away the connections of consoles that vanished. */
  private static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

  /**
   * What every session of this agent shares.
   *
   * @param drivers the jars for backends that bring their own
   * @param consolePermit has one permit, which the console that is being served holds
   */
  record Context(
      String version,
      Function<Job, Workload> workloads,
      List<String> drivers,
      Consumer<String> log,
      Semaphore consolePermit) {
    Optional<Status> refusal(Wire.Greeting console) {
      return console.getVersion().equals(version)
          ? Optional.empty()
          : Optional.of(
              Status.FAILED_PRECONDITION.withDescription(
                  "it runs Headroom %s and the console runs %s; give both the same jar"
                      .formatted(version, console.getVersion())));
    }
  }

  /** A job holds the columns of the CSV files that its parameters are drawn from. */
  private static final int LARGEST_COMMAND_BYTES = 256_000_000;

  private static final Duration CLEANING_UP = Duration.ofSeconds(15);

  private final Context context;
  private final Server server;

  public AgentServer(
      Address address,
      AgentKey key,
      String version,
      Function<Job, Workload> workloads,
      List<String> drivers,
      Consumer<String> log) {
    context = new Context(version, workloads, drivers, log, new Semaphore(1));
    warmUp();
    InetSocketAddress socket = new InetSocketAddress(address.host(), address.port());
    try {
      server =
          NettyServerBuilder.forAddress(socket, key.forAgent())
              .addService(new Service())
              .maxInboundMessageSize(LARGEST_COMMAND_BYTES)
              .keepAliveTime(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
              .build()
              .start();
    } catch (IOException e) {
      throw new AgentException(
          "cannot listen on %s (%s); give an address of this machine, or 0.0.0.0, with a free port"
              .formatted(
                  address,
                  socket.isUnresolved()
                      ? "no such host"
                      : requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  /** Sends one second nowhere, so that its classes are not loaded just as a run begins. */
  private static void warmUp() {
    Mix mix = new Mix(List.of(new Mix.Type("any", 1, Duration.ZERO, Duration.ZERO, 0, 0)));
    Session nowhere = submission -> Reply.of(Outcome.COMMITTED, null);
    long origin = System.nanoTime();
    Scheduler scheduler =
        new Scheduler(mix, ClosedLoop.USERS, 0, PoolShare.all(1), Heartbeat.SILENCE);
    Agent agent =
        new LocalAgent(scheduler, List.of(nowhere), () -> System.nanoTime() - origin, () -> {});
    agent.setLoad(1);
    agent.poll();
    for (SecondStats second : agent.stop()) {
      var unused = Wire.Event.newBuilder().setSecond(WireJson.write(second)).build().toByteString();
    }
  }

  public int port() {
    return server.getPort();
  }

  /** Waits for the console that is being served to be cleaned up after. */
  @Override
  public void close() {
    server.shutdownNow();
    if (tryAcquireUninterruptibly(context.consolePermit, CLEANING_UP)) {
      context.consolePermit.release();
    }
  }

  private final class Service extends StationGrpc.StationImplBase {
    private final ReadingSource host = new HostSource();

    @Override
    public StreamObserver<Wire.Command> serve(StreamObserver<Wire.Event> events) {
      return new AgentSession(context, events);
    }

    @Override
    public synchronized void readHost(
        Wire.Greeting console, StreamObserver<Wire.HostReading> reply) {
      Optional<Status> refusal = context.refusal(console);
      if (refusal.isPresent()) {
        reply.onError(refusal.get().asException());
        return;
      }
      Reading reading = host.read();
      Wire.HostReading.Builder wire = Wire.HostReading.newBuilder().addAllNotes(reading.notes());
      reply.onNext(wire.putAllCounters(reading.counters()).putAllGauges(reading.gauges()).build());
      reply.onCompleted();
    }
  }
}
