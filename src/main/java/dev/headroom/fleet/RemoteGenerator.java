package dev.headroom.fleet;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Dialect;
import dev.headroom.engine.Agent;
import dev.headroom.engine.AgentLostException;
import dev.headroom.engine.Seats;
import dev.headroom.fleet.wire.Wire;
import dev.headroom.plan.Address;
import dev.headroom.plan.Backend;
import dev.headroom.plan.BadPlanException;
import dev.headroom.plan.Plan;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs the users on agents, which it holds from start to end so that no other run comes between.
 */
public final class RemoteGenerator implements Generator {
  private static final Duration POLL = Duration.ofMillis(200);

  private final List<Hold> holds;
  private final Workload workload;
  private final Consumer<String> notes;
  private final Set<Hold> mourned = new HashSet<>();

  private RemoteGenerator(List<Hold> holds, Workload workload, Consumer<String> notes) {
    this.holds = holds;
    this.workload = workload;
    this.notes = notes;
  }

  public static RemoteGenerator claim(
      Plan plan,
      Workload workload,
      List<Address> addresses,
      Access access,
      Consumer<String> notes) {
    List<Endpoint> endpoints = Endpoint.resolve(addresses);
    plan.backends().forEach(backend -> requireShareable(backend, endpoints));
    return new RemoteGenerator(access.claim(endpoints), workload, notes);
  }

  private static void requireShareable(Backend backend, Collection<Endpoint> agents) {
    if (Dialect.of(backend.engine()).isEmbedded(backend)) {
      throw new BadPlanException(
          backend.name()
              + " is an embedded database, which agents cannot share; use a server, or leave out the agents");
    }
    if (backend.connections() < agents.size()) {
      throw new BadPlanException(
          backend.name()
              + " has "
              + backend.connections()
              + " connections for "
              + agents.size()
              + " agents, and each needs one; raise `connections`, or use fewer agents");
    }
    if (agents.stream()
        .anyMatch(
            agent ->
                agent.given().equals(backend.monitor())
                    || agent.name().equals(String.valueOf(backend.monitor())))) {
      throw new BadPlanException(
          backend.monitor()
              + " is the monitor of "
              + backend.name()
              + ", and a monitor carries no users; take it out of the agents");
    }
  }

  @Override
  public Agent start(Job job, long seed, Runnable whileWaiting) {
    List<Hold> live = live(job, whileWaiting);
    List<Seats> seats = Seats.deal(job.backend().connections(), live.size());
    for (int index = 0; index < live.size(); index++) {
      Seats own = seats.get(index);
      live.get(index)
          .send(
              Wire.Order.newBuilder()
                  .setOpen(
                      Wire.Open.newBuilder()
                          .setJob(job.toJson(own.count()))
                          .setSeed(seed)
                          .setFirstSeat(own.first())
                          .setSeats(own.count())
                          .setAllSeats(own.total())));
    }
    Optional<String> refusal = awaitAll(live, whileWaiting);
    long origin = System.nanoTime();
    live.forEach(hold -> hold.send(Wire.Order.newBuilder().setStart(origin)));
    // One that was lost meanwhile spoils the first step, like one that is lost in it.
    Fleet fleet =
        new Fleet(
            IntStream.range(0, live.size())
                .mapToObj(
                    index ->
                        new Fleet.Member(
                            live.get(index).endpoint.name(),
                            seats.get(index),
                            live.get(index).users()))
                .toList(),
            workload.mix().types().size());
    if (refusal.isPresent()) {
      fleet.stop();
      throw new BackendException(job.backend(), refusal.get());
    }
    return fleet;
  }

  @Override
  public void fill(Job job, Database database, Dataset.Progress progress) {
    List<Hold> live = live(job, () -> progress.advanced(0));
    List<Seats> seats = Seats.deal(job.backend().connections(), live.size());
    for (int part = 0; part < live.size(); part++) {
      live.get(part)
          .send(
              Wire.Order.newBuilder()
                  .setFill(
                      Wire.Fill.newBuilder()
                          .setJob(job.toJson(seats.get(part).count()))
                          .setPart(part)
                          .setParts(live.size())));
    }
    try {
      while (live.stream().noneMatch(hold -> hold.isLost() || hold.hasFailed())
          && !live.stream().allMatch(Hold::hasReplied)) {
        progress.advanced(live.stream().mapToDouble(Hold::filled).average().orElseThrow());
        LockSupport.parkNanos(POLL.toNanos());
      }
    } finally {
      // Once one part cannot be had, hours of the others would be wasted.
      live.forEach(
          hold -> hold.send(Wire.Order.newBuilder().setAbandon(Wire.Nothing.getDefaultInstance())));
    }
    Optional<String> problem =
        awaitAll(live, () -> {})
            .or(
                () ->
                    live.stream()
                        .filter(Hold::isLost)
                        .findFirst()
                        .map(
                            hold ->
                                lossOf(hold)
                                    + ", so the load is unfinished; run the command again"));
    if (problem.isPresent()) {
      throw new BackendException(job.backend(), problem.get());
    }
  }

  /** Waits for a reply from each that is not lost, and gives the first failure among them. */
  private static Optional<String> awaitAll(List<Hold> asked, Runnable whileWaiting) {
    List<String> failures = new ArrayList<>();
    for (Hold hold : asked) {
      try {
        Wire.News reply = hold.await(whileWaiting);
        if (reply.hasFailed()) {
          failures.add("on agent " + hold.endpoint.name() + ", " + reply.getFailed());
        }
      } catch (AgentLostException e) {
        // The hold remembers it.
      }
    }
    return failures.stream().findFirst();
  }

  private List<Hold> live(Job job, Runnable whileWaiting) {
    awaitStrays(job, whileWaiting);
    List<Hold> live = holds.stream().filter(hold -> !hold.isLost()).toList();
    if (live.isEmpty()) {
      throw new BackendException(
          job.backend(), "every agent was lost; start them again, and go on with --resume");
    }
    return live;
  }

  @Override
  public void awaitStrays(Job job, Runnable whileWaiting) {
    Duration locksLast =
        workload.script(job.backend().engine()).autoCommit()
            ? Duration.ZERO
            : job.backend().timeout();
    while (true) {
      for (Hold hold : holds) {
        if (hold.isLost() && mourned.add(hold)) {
          notes.accept(
              lossOf(hold)
                  + "; waiting until its load must have ended, with "
                  + agents().size()
                  + " of "
                  + holds.size()
                  + " agents left");
        }
      }
      if (mourned.stream().noneMatch(hold -> hold.mayBeAstray(locksLast))) {
        return;
      }
      whileWaiting.run();
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private static String lossOf(Hold hold) {
    return "agent " + hold.endpoint.name() + " was lost (" + hold.howLost().orElseThrow() + ")";
  }

  @Override
  public List<String> agents() {
    return holds.stream().filter(hold -> !hold.isLost()).map(hold -> hold.endpoint.name()).toList();
  }

  @Override
  public boolean isHere() {
    return holds.stream().allMatch(hold -> hold.endpoint.isHere());
  }

  @Override
  public void close() {
    holds.forEach(Hold::close);
  }
}
