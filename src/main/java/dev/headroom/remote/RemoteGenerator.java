package dev.headroom.remote;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.db.Database;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.error.BackendException;
import dev.headroom.load.Agent;
import dev.headroom.load.AgentLostException;
import dev.headroom.load.PoolShare;
import dev.headroom.loadgenerator.Generator;
import dev.headroom.loadgenerator.Job;
import dev.headroom.remote.wire.Wire;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs the users on agents, which it keeps to the end so that no other run comes between. */
public final class RemoteGenerator implements Generator {
  private static final Duration POLL = Duration.ofMillis(200);

  private final List<AgentConnection> agents;
  private final Workload workload;
  private final Consumer<String> notes;
  private final Set<AgentConnection> reportedLost = new HashSet<>();

  /** Claims every agent, or none. */
  public RemoteGenerator(
      Plan plan,
      Workload workload,
      List<Address> addresses,
      AgentCredentials access,
      Consumer<String> notes) {
    List<Endpoint> endpoints = Endpoint.resolve(addresses);
    plan.backends().forEach(backend -> requireShareable(backend, endpoints));
    this.agents = access.claim(endpoints);
    this.workload = workload;
    this.notes = notes;
  }

  private static void requireShareable(Backend backend, Collection<Endpoint> agents) {
    if (Engines.isEmbedded(backend)) {
      throw new BadInputException(
          backend.name()
              + " is an embedded database, which agents cannot share; use a server, or leave out the agents");
    }
    if (backend.connections() < agents.size()) {
      throw new BadInputException(
          "%s has %s for %s agents, and each needs one; raise `connections`, or use fewer agents"
              .formatted(
                  backend.name(),
                  Figures.count(backend.connections(), "connection"),
                  agents.size()));
    }
    Address monitor = backend.monitor();
    if (monitor != null && agents.stream().anyMatch(agent -> agent.goesBy(monitor))) {
      throw new BadInputException(
          "%s is the monitor of %s, and a monitor runs no users; take it out of the agents"
              .formatted(monitor, backend.name()));
    }
  }

  @Override
  public Agent start(Job job, long seed, Runnable whileWaiting) {
    List<AgentConnection> live = live(job, whileWaiting);
    List<PoolShare> share = PoolShare.split(job.backend().connections(), live.size());
    List<AgentGroup.Member> members = new ArrayList<>();
    for (AgentConnection agent : live) {
      PoolShare own = share.get(members.size());
      Wire.Open.Builder open = Wire.Open.newBuilder().setJob(jobFor(own, job)).setSeed(seed);
      open.setFirstSlot(own.first()).setSlots(own.count()).setAllSlots(own.total());
      agent.send(Wire.Command.newBuilder().setOpen(open));
      members.add(new AgentGroup.Member(agent.endpoint.name(), own, agent));
    }
    List<String> refusals = awaitAll(live, whileWaiting);
    long origin = System.nanoTime();
    live.forEach(agent -> agent.send(Wire.Command.newBuilder().setStart(origin)));
    // An agent that was lost meanwhile spoils the first step, like one that is lost in it.
    AgentGroup group = new AgentGroup(members, workload.mix().types().size(), job.by());
    if (!refusals.isEmpty()) {
      group.stop();
      throw new BackendException(job.backend(), refusals.get(0));
    }
    return group;
  }

  @Override
  public void fill(Job job, Database database, Dataset.Progress progress) {
    List<AgentConnection> live = live(job, () -> progress.advanced(0));
    List<PoolShare> share = PoolShare.split(job.backend().connections(), live.size());
    for (int part = 0; part < live.size(); part++) {
      Wire.Fill.Builder fill = Wire.Fill.newBuilder().setJob(jobFor(share.get(part), job));
      live.get(part)
          .send(Wire.Command.newBuilder().setFill(fill.setPart(part).setParts(live.size())));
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
      live.forEach(AgentConnection::abandon);
    }
    List<String> problems = awaitAll(live, () -> {});
    for (AgentConnection agent : live) {
      if (agent.isLost()) {
        problems.add(agent.describeLoss() + ", so the load is unfinished; run the command again");
      }
    }
    if (!problems.isEmpty()) {
      throw new BackendException(job.backend(), problems.get(0));
    }
  }

  private static String jobFor(PoolShare share, Job job) {
    return WireJson.write(job.forAgent(share.count(), List.of()));
  }

  /** Waits for a reply from each agent that is not lost, and gives their failures. */
  private static List<String> awaitAll(List<AgentConnection> asked, Runnable whileWaiting) {
    List<String> failures = new ArrayList<>();
    for (AgentConnection agent : asked) {
      try {
        Wire.Event reply = agent.await(whileWaiting);
        if (reply.hasFailed()) {
          failures.add("on agent " + agent.endpoint.name() + ", " + reply.getFailed());
        }
      } catch (AgentLostException e) {
        // The connection remembers it.
      }
    }
    return failures;
  }

  private List<AgentConnection> live(Job job, Runnable whileWaiting) {
    awaitLostAgents(job, whileWaiting);
    List<AgentConnection> live = agents.stream().filter(agent -> !agent.isLost()).toList();
    if (live.isEmpty()) {
      throw new BackendException(
          job.backend(), "every agent was lost; start them again, and continue with --resume");
    }
    return live;
  }

  @Override
  public void awaitLostAgents(Job job, Runnable whileWaiting) {
    Duration locksLast =
        workload.script(Engines.of(job.backend())).autoCommit()
            ? Duration.ZERO
            : job.backend().timeout();
    while (true) {
      for (AgentConnection agent : agents) {
        if (agent.isLost() && reportedLost.add(agent)) {
          notes.accept(
              "%s; waiting until its load must have ended, with %s of %s agents left"
                  .formatted(agent.describeLoss(), agents().size(), agents.size()));
        }
      }
      if (reportedLost.stream().noneMatch(agent -> agent.mayStillRun(locksLast))) {
        return;
      }
      whileWaiting.run();
      LockSupport.parkNanos(POLL.toNanos());
    }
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
