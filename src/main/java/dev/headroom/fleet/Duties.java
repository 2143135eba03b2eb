package dev.headroom.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Dialect;
import dev.headroom.engine.Agent;
import dev.headroom.engine.Seats;
import dev.headroom.fleet.wire.Wire;
import dev.headroom.jvm.Threads;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Volume;
import dev.headroom.stats.Interval;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an agent does on a console's orders. One thread gives them; any may {@link #abandon}. */
final class Duties {
  private static final Wire.Nothing DONE = Wire.Nothing.getDefaultInstance();

  /** Running users, and the thread that sends their seconds until it is told not to. */
  private record Shift(Agent agent, AtomicBoolean relaying, CompletableFuture<Void> relay) {}

  private final AgentServer.Premises premises;
  private final ConsoleClock clock;
  private final Consumer<Wire.News.Builder> news;
  private final Consumer<String> abort;
  private Volume volume = new LocalVolume();
  private @Nullable Crew crew;
  private @Nullable Shift shift;
  private volatile @Nullable Database loading;
  private volatile boolean abandoned;

  Duties(
      AgentServer.Premises premises,
      ConsoleClock clock,
      Consumer<Wire.News.Builder> news,
      Consumer<String> abort) {
    this.premises = premises;
    this.clock = clock;
    this.news = news;
    this.abort = abort;
  }

  void carryOut(Wire.Order order) {
    switch (order.getKindCase()) {
      case OPEN -> reply(() -> open(order.getOpen()));
      case FILL -> reply(() -> fill(order.getFill()));
      case STOP -> reply(this::standDown);
      case PROBE -> replyWith(() -> probe(order.getProbe()));
      case START -> start(order.getStart());
      case USERS ->
          news.accept(
              Wire.News.newBuilder()
                  .setFirstSecond(requireNonNull(shift).agent().setUsers(order.getUsers())));
      case CLAIM, ABANDON, KIND_NOT_SET -> {}
    }
  }

  /** Ends a load or a wait for connections, without waiting. */
  void abandon() {
    abandoned = true;
    Optional.ofNullable(loading).ifPresent(Database::cancelAll);
  }

  /** A console gives a new order only once what it abandoned has replied. */
  void resume() {
    abandoned = false;
  }

  /** Stops the users, and removes a probe's file. */
  void standDown() {
    if (shift != null) {
      shift.agent().setUsers(0);
      shift.relaying().set(false);
      shift.relay().join();
      shift.agent().stop().forEach(this::send);
    } else if (crew != null) {
      crew.disconnect().run();
    }
    shift = null;
    crew = null;
    volume.close();
    volume = new LocalVolume();
  }

  private Wire.News.Builder probe(String json) {
    ProbeOrder order = WireJson.read(json, ProbeOrder.class);
    if (order instanceof ProbeOrder.Create) {
      premises.log().accept("Probing storage.");
    }
    return Wire.News.newBuilder()
        .setProbed(WireJson.write(order.carryOut(volume, this::throwIfAbandoned)));
  }

  private void reply(Runnable work) {
    replyWith(
        () -> {
          work.run();
          return Wire.News.newBuilder().setDone(DONE);
        });
  }

  private void replyWith(Supplier<Wire.News.Builder> work) {
    try {
      news.accept(work.get());
    } catch (BackendException | FleetException | ProbeException e) {
      String reason =
          e instanceof BackendException failure ? failure.reason() : String.valueOf(e.getMessage());
      // The console knows why it gave the work up, and this would hide that.
      premises.log().accept(abandoned ? "Gave the work up." : "error: " + reason);
      news.accept(
          abandoned
              ? Wire.News.newBuilder().setDone(DONE)
              : Wire.News.newBuilder().setFailed(reason));
    }
  }

  private void open(Wire.Open order) {
    Job job = accept(order.getJob());
    Seats seats = new Seats(order.getFirstSeat(), order.getSeats(), order.getAllSeats());
    premises
        .log()
        .accept(
            (job.rehearsal() ? "Rehearsing for " : "Carrying users for ")
                + job.backend().name()
                + ", with "
                + seats.count()
                + " of its connections.");
    crew =
        Crew.open(
            premises.workloads().apply(job), job, order.getSeed(), seats, this::throwIfAbandoned);
  }

  /** An agent that could not open its pool has no one to start. */
  private void start(long origin) {
    if (crew != null) {
      clock.set();
      // The estimate is a little behind, and second 0 has no second before it.
      Agent agent = crew.start(() -> Math.max(0, clock.now() - origin));
      AtomicBoolean relaying = new AtomicBoolean(true);
      shift =
          new Shift(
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
              ? "it ran out of memory"
              : "a worker of it died of "
                  + requireNonNullElse(e.getCause(), e).getClass().getName());
    }
  }

  private void send(Interval interval) {
    news.accept(Wire.News.newBuilder().setSecond(Intervals.encode(interval)));
  }

  private void fill(Wire.Fill order) {
    Job job = accept(order.getJob());
    premises
        .log()
        .accept(
            "Loading part "
                + (order.getPart() + 1)
                + " of "
                + order.getParts()
                + " for "
                + job.backend().name()
                + ".");
    Database database = new Database(job.backend());
    loading = database;
    AtomicInteger percent = new AtomicInteger(-1);
    Dataset.Progress progress =
        fraction -> {
          throwIfAbandoned();
          if (percent.getAndSet((int) (fraction * 100)) != (int) (fraction * 100)) {
            news.accept(Wire.News.newBuilder().setFilled(fraction));
          }
        };
    progress.advanced(0);
    try {
      premises.workloads().apply(job).fill(database, order.getPart(), order.getParts(), progress);
    } catch (SQLException e) {
      throw database.failure("load the data", e);
    } finally {
      loading = null;
    }
  }

  /** An embedded engine would write to this machine's disk. */
  private Job accept(String json) {
    Job job = Job.fromJson(json, premises.drivers());
    if (!job.rehearsal() && Dialect.of(job.backend().engine()).isEmbedded(job.backend())) {
      throw new FleetException("an embedded database cannot be shared");
    }
    return job;
  }

  private void throwIfAbandoned() {
    if (abandoned) {
      throw new FleetException("abandoned");
    }
  }
}
