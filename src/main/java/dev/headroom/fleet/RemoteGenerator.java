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

  private final List<AgentConnection> agents;
  private final Workload workload;
  private final Consumer<String> notes;
  private final Set<AgentConnection> mourned = new HashSet<>();

  private RemoteGenerator(List<AgentConnection> agents, Workload workload, Consumer<String> notes) {
    this.agents = agents;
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
    List<AgentConnection> live = live(job, whileWaiting);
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
    live.forEach(agent -> agent.send(Wire.Order.newBuilder().setStart(origin)));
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
    List<AgentConnection> live = live(job, () -> progress.advanced(0));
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
      while (live.stream().noneMatch(agent -> agent.isLost() || agent.hasFailed())
          && !live.stream().allMatch(AgentConnection::hasReplied)) {
        progress.advanced(
            live.stream().mapToDouble(AgentConnection::filled).average().orElseThrow());
        LockSupport.parkNanos(POLL.toNanos());
      }
    } finally {
      // Once one part cannot be had, hours of the others would be wasted.
      live.forEach(
          agent ->
              agent.send(Wire.Order.newBuilder().setAbandon(Wire.Nothing.getDefaultInstance())));
    }
    Optional<String> problem =
        awaitAll(live, () -> {})
            .or(
                () ->
                    live.stream()
                        .filter(AgentConnection::isLost)
                        .findFirst()
                        .map(
                            agent ->
                                lossOf(agent)
                                    + ", so the load is unfinished; run the command again"));
    if (problem.isPresent()) {
      throw new BackendException(job.backend(), problem.get());
    }
  }

  /** Waits for a reply from each that is not lost, and gives the first failure among them. */
  private static Optional<String> awaitAll(List<AgentConnection> asked, Runnable whileWaiting) {
    List<String> failures = new ArrayList<>();
    for (AgentConnection agent : asked) {
      try {
        Wire.News reply = agent.await(whileWaiting);
        if (reply.hasFailed()) {
          failures.add("on agent " + agent.endpoint.name() + ", " + reply.getFailed());
        }
      } catch (AgentLostException e) {
        // The hold remembers it.
      }
    }
    return failures.stream().findFirst();
  }

  private List<AgentConnection> live(Job job, Runnable whileWaiting) {
    awaitStrays(job, whileWaiting);
    List<AgentConnection> live = agents.stream().filter(agent -> !agent.isLost()).toList();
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
      for (AgentConnection agent : agents) {
        if (agent.isLost() && mourned.add(agent)) {
          notes.accept(
              lossOf(agent)
                  + "; waiting until its load must have ended, with "
                  + agents().size()
                  + " of "
                  + agents.size()
                  + " agents left");
        }
      }
      if (mourned.stream().noneMatch(agent -> agent.mayBeAstray(locksLast))) {
        return;
      }
      whileWaiting.run();
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private static String lossOf(AgentConnection agent) {
    return "agent " + agent.endpoint.name() + " was lost (" + agent.howLost().orElseThrow() + ")";
  }

  @Override
  public List<String> agents() {
    return agents.stream()
        .filter(agent -> !agent.isLost())
        .map(agent -> agent.endpoint.name())
        .toList();
  }

  @Override
  public boolean isHere() {
    return agents.stream().allMatch(agent -> agent.endpoint.isHere());
  }

  @Override
  public void close() {
    agents.forEach(AgentConnection::close);
  }
}
