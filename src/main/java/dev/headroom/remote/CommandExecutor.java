package dev.headroom.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.Database;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.error.BackendException;
import dev.headroom.generator.Job;
import dev.headroom.generator.WorkerPool;
import dev.headroom.jvm.Threads;
import dev.headroom.load.Agent;
import dev.headroom.load.PoolShare;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Volume;
import dev.headroom.remote.wire.Wire;
import dev.headroom.stats.Failure;
import dev.headroom.stats.SecondStats;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an agent does on a console's commands. One thread gives them; any may {@link #abandon}. */
final class CommandExecutor {
  private static final Wire.Nothing DONE = Wire.Nothing.getDefaultInstance();

  /** Running users, and the thread that sends their seconds until it is told not to. */
  private record RunningLoad(Agent agent, AtomicBoolean relaying, CompletableFuture<Void> relay) {}

  private final AgentServer.Context context;
  private final Consumer<String> log;
  private final ConsoleClock clock;
  private final Consumer<Wire.Event.Builder> events;
  private final Consumer<String> abort;
  private Volume volume = new LocalVolume();
  private @Nullable WorkerPool workers;
  private @Nullable RunningLoad load;
  private volatile @Nullable Database loading;
  private volatile boolean abandoned;

  CommandExecutor(
      AgentServer.Context context,
      ConsoleClock clock,
      Consumer<Wire.Event.Builder> events,
      Consumer<String> abort) {
    this.context = context;
    this.log = context.log();
    this.clock = clock;
    this.events = events;
    this.abort = abort;
  }

  void carryOut(Wire.Command command) {
    switch (command.getKindCase()) {
      case OPEN -> reply(() -> open(command.getOpen()));
      case FILL -> reply(() -> fill(command.getFill()));
      case STOP -> reply(this::stop);
      case PROBE -> replyWith(() -> probe(command.getProbe()));
      case START -> start(command.getStart());
      case LOAD ->
          events.accept(
              Wire.Event.newBuilder()
                  .setFirstSecond(requireNonNull(load).agent().setLoad(command.getLoad())));
      case CLAIM, ABANDON, KIND_NOT_SET -> {}
    }
  }

  /** Ends a load or a wait for connections, without waiting. */
  void abandon() {
    abandoned = true;
    Optional.ofNullable(loading).ifPresent(Database::cancelAll);
  }

  /** A console gives a new command only once what it abandoned has replied. */
  void resume() {
    abandoned = false;
  }

  /** Stops the users, and removes a probe's file. */
  void stop() {
    if (load != null) {
      load.agent().setLoad(0);
      load.relaying().set(false);
      load.relay().join();
      load.agent().stop().forEach(this::send);
    } else if (workers != null) {
      workers.disconnect();
    }
    load = null;
    workers = null;
    volume.close();
    volume = new LocalVolume();
  }

  private Wire.Event.Builder probe(String json) {
    ProbeCall command = WireJson.read(json, ProbeCall.class);
    if (command instanceof ProbeCall.Create) {
      log.accept("Probing storage.");
    }
    return Wire.Event.newBuilder()
        .setProbed(WireJson.write(command.carryOut(volume, this::throwIfAbandoned)));
  }

  private void reply(Runnable work) {
    replyWith(
        () -> {
          work.run();
          return Wire.Event.newBuilder().setDone(DONE);
        });
  }

  private void replyWith(Supplier<Wire.Event.Builder> work) {
    try {
      events.accept(work.get());
    } catch (BackendException | AgentException | ProbeException e) {
      String reason =
          e instanceof BackendException failure ? failure.reason() : String.valueOf(e.getMessage());
      // The console knows why it gave the work up, and this would hide that.
      log.accept(abandoned ? "The console cancelled the work." : "error: " + reason);
      events.accept(
          abandoned
              ? Wire.Event.newBuilder().setDone(DONE)
              : Wire.Event.newBuilder().setFailed(reason));
    }
  }

  private void open(Wire.Open command) {
    Job job = accept(command.getJob());
    PoolShare share =
        new PoolShare(command.getFirstSlot(), command.getSlots(), command.getAllSlots());
    log.accept(
        (job.purpose() == Job.Purpose.REHEARSAL ? "Rehearsing for " : "Running users for ")
            + job.backend().name()
            + ", with "
            + share.count()
            + " of its connections.");
    workers =
        new WorkerPool(
            context.workloads().apply(job), job, command.getSeed(), share, this::throwIfAbandoned);
  }

  /** An agent that could not open its pool has no one to start. */
  private void start(long origin) {
    if (workers != null) {
      clock.set();
      // The estimate is a little behind, and second 0 has no second before it.
      Agent agent = workers.start(() -> Math.max(0, clock.now() - origin));
      AtomicBoolean relaying = new AtomicBoolean(true);
      load =
          new RunningLoad(
              agent,
              relaying,
              CompletableFuture.runAsync(() -> relay(agent, relaying), Threads.each("relay")));
    }
  }

  private void relay(Agent agent, AtomicBoolean relaying) {
    try {
      while (relaying.get()) {
        agent.poll().ifPresent(this::send);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      boolean memory = e instanceof OutOfMemoryError || e.getCause() instanceof OutOfMemoryError;
      abort.accept(
          memory
              ? "it ran out of memory; " + Failure.OUT_OF_MEMORY.remedy()
              : "a worker of it died of "
                  + requireNonNullElse(e.getCause(), e).getClass().getName());
    }
  }

  private void send(SecondStats stats) {
    events.accept(Wire.Event.newBuilder().setSecond(SecondCodec.encode(stats)));
  }

  private void fill(Wire.Fill command) {
    Job job = accept(command.getJob());
    log.accept(
        "Loading part %s of %s for %s."
            .formatted(command.getPart() + 1, command.getParts(), job.backend().name()));
    Database database = new Database(job.backend());
    loading = database;
    AtomicInteger percent = new AtomicInteger(-1);
    Dataset.Progress progress =
        fraction -> {
          throwIfAbandoned();
          if (percent.getAndSet((int) (fraction * 100)) != (int) (fraction * 100)) {
            events.accept(Wire.Event.newBuilder().setFilled(fraction));
          }
        };
    progress.advanced(0);
    try {
      Workload workload = context.workloads().apply(job);
      workload.fill(database, command.getPart(), command.getParts(), progress);
    } catch (SQLException e) {
      throw database.failure("load the data", e);
    } finally {
      loading = null;
    }
  }

  /** An embedded engine would write to this machine's disk. */
  private Job accept(String json) {
    Job sent = WireJson.read(json, Job.class);
    Job job = sent.forAgent(sent.backend().connections(), context.drivers());
    if (job.purpose() != Job.Purpose.REHEARSAL && Engines.isEmbedded(job.backend())) {
      throw new AgentException("an embedded database cannot be shared");
    }
    return job;
  }

  private void throwIfAbandoned() {
    if (abandoned) {
      throw new AgentException("abandoned");
    }
  }
}
