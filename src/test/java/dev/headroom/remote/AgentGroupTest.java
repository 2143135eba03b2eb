package dev.headroom.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.load.Agent;
import dev.headroom.load.AgentLostException;
import dev.headroom.load.PoolShare;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.load.SimulatedAgent.Service;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.random.Rng;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.steps.History;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.ProcessUsage;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Share;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many agents as one, in simulated time. */
class AgentGroupTest {
  private static final Service TENTH = Service.taking(() -> 0.1);

  private final Plan plan = Plans.with("backends.a.connections=10");
  private final List<PoolShare> share = PoolShare.split(10, 3);

  @ParameterizedTest
  @CsvSource({"1, 1", "50, 29", "29, 29", "200, 7"})
  void everyUserSitsWithExactlyOneAgent(int connections, int agents) {
    Plan wide = Plans.with("backends.a.connections=" + connections, "tpcc.pacing=0.01");
    List<PoolShare> dealt = PoolShare.split(connections, agents);
    List<Integer> seen = new ArrayList<>();
    for (PoolShare own : dealt) {
      Set<Integer> users = new HashSet<>();
      SimulatedAgent agent =
          new SimulatedAgent(
              wide,
              own,
              (second, submission) -> {
                users.add(submission.user());
                return Served.after(0.001);
              });
      agent.setLoad(333);
      IntStream.range(0, 4).forEach(second -> agent.poll());
      assertThat(users).hasSize((int) own.of(ClosedLoop.USERS.of(333)).value());
      seen.addAll(users);
    }

    assertThat(seen).containsExactlyInAnyOrderElementsOf(IntStream.range(0, 333).boxed().toList());
    assertThat(dealt.stream().mapToInt(PoolShare::count).sum()).isEqualTo(connections);
  }

  @Test
  void anAgentOfOneConnectionHasUsersOfNearlyEveryWarehouse() {
    Plan wide = Plans.with("tpcc.pacing=0.01");
    Set<Integer> warehouses = new HashSet<>();
    SimulatedAgent agent =
        new SimulatedAgent(
            wide,
            new PoolShare(7, 1, 50),
            (second, submission) -> {
              warehouses.add(submission.user() % 50);
              return Served.after(0.0001);
            });
    agent.setLoad(10_000);
    IntStream.range(0, 4).forEach(second -> agent.poll());

    assertThat(warehouses).hasSizeGreaterThan(45);
  }

  @Test
  void agentsShareARateByTheirConnections() {
    Plan byRate = Plans.with("backends.a.connections=10", "ramp={by: rate, measure: 20m}");
    List<AgentGroup.Member> members =
        share.stream()
            .map(
                own ->
                    new AgentGroup.Member(
                        "from " + own.first(), own, new SimulatedAgent(byRate, own, TENTH)))
            .toList();

    Step step = new Simulation(byRate, new AgentGroup(members, 5, OpenLoop.RATE)).run(50);

    assertThat(step.audit().agents())
        .extracting(agent -> agent.offered().value())
        .containsExactly(15.0, 15.0, 20.0);
    assertThat(step.audit().agents())
        .allSatisfy(
            agent ->
                assertThat(agent.tps()).isCloseTo(agent.offered().value(), withinPercentage(3)));
    assertThat(step.audit().agents().get(0).tps())
        .as("each has its own stream")
        .isNotEqualTo(step.audit().agents().get(1).tps());
  }

  @Test
  void threeAgentsFindTheCutoffOfAKnownQueueAsOneProcessDoes() {
    // Ten connections at 0.1 s serve 100 a second.
    int truth = (int) (100 * (20.99 + 1));

    for (Agent agent :
        List.of(
            new SimulatedAgent(plan, TENTH),
            fleet(index -> new SimulatedAgent(plan, share.get(index), TENTH)))) {
      Cutoff cutoff = new Simulation(plan, agent).search();
      assertThat((double) truth).isBetween(cutoff.low(), cutoff.high());
      assertThat(Samples.users(cutoff)).isCloseTo(truth, withinPercentage(2));
    }
  }

  @Test
  void oneAgentThatLagsSpoilsAStepThatTheFleetsMeanWouldPass() {
    Step step =
        new Simulation(
                plan,
                fleet(
                    index ->
                        new SimulatedAgent(plan, share.get(index), TENTH)
                            .lagging(index == 1 ? 0 : 1000, Duration.ofMillis(150))))
            .run(300);

    assertThat(step.audit().lagMs().mean()).isLessThan(100);
    assertThat(step.verdictWithReason()).startsWith("invalid (agent vm1 fell behind");
    assertThat(step.audit().agents())
        .extracting(agent -> (int) agent.offered().value(), Audit.Agent::connections)
        .containsExactly(tuple(90, 3), tuple(90, 3), tuple(120, 4));
  }

  @Test
  void oneAgentWithAFullProcessorCannotConvictTheDatabase() {
    Step step =
        new Simulation(
                plan,
                fleet(
                    index ->
                        new SimulatedAgent(plan, share.get(index), TENTH)
                            .faring(new ProcessUsage(index == 2 ? 95_000 : 40_000, 0, 0))))
            .run(3000);

    assertThat(step.verdictWithReason()).startsWith("invalid (agent vm2 itself used 95%");
    assertThat(step.audit().generatorCpu()).isEqualTo(0.95);
  }

  @Test
  void norCanOneThatAloneCannotReachIt() {
    Service refused = (second, submission) -> new Served(0.001, Outcome.FAILED);

    assertThat(
            new Simulation(
                    plan,
                    fleet(
                        index ->
                            new SimulatedAgent(
                                plan, share.get(index), index == 0 ? refused : TENTH)))
                .run(300)
                .verdictWithReason())
        .startsWith(
            "invalid (agent vm0 did not reach the database as the others did: 100% of its transactions");
    assertThat(
            new Simulation(
                    plan,
                    fleet(
                        index ->
                            new SimulatedAgent(
                                plan,
                                share.get(index),
                                index == 0 ? Service.taking(() -> 1) : TENTH)))
                .run(300)
                .verdictWithReason())
        .startsWith(
            "invalid (agent vm0 did not reach the database as the others did: an answer took 1,000 ms against 100 ms");
    assertThat(
            new Simulation(
                    plan, fleet(index -> new SimulatedAgent(plan, share.get(index), refused)))
                .run(300)
                .verdict())
        .isEqualTo(Verdict.OVER);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 100})
  void aLostAgentEndsItsStepAtOnceAndTheSearchAsksForItAgain(int atSecond) {
    Service dying =
        (second, submission) -> {
          if (second >= atSecond) {
            throw new AgentLostException("its connection broke");
          }
          return Served.after(0.1);
        };
    CutoffSearch search = Simulation.searchOf(plan, Optional.empty(), 0);

    Step step =
        new Simulation(
                plan,
                fleet(
                    index ->
                        new SimulatedAgent(plan, share.get(index), index == 1 ? dying : TENTH)))
            .run(1000);

    assertThat(step.verdictWithReason())
        .startsWith("invalid (agent vm1 was lost (its connection broke)");
    assertThat(step.period().elapsedSeconds()).isLessThan(atSecond + 6);
    assertThat(search.next(new History(List.of(step), List.of(), new TreeMap<>())))
        .isEqualTo(search.next(History.empty()));
  }

  @Test
  void aSecondCrossesTheWireWithNothingLost() {
    Rng random = Rng.of(1, "test", 0);
    SimulatedAgent agent =
        new SimulatedAgent(
                plan,
                (second, submission) ->
                    new Served(
                        random.fraction() / 50,
                        List.of(Outcome.values()).get(random.between(0, 3)),
                        new Share(1, 3)))
            .lagging(0, Duration.ofMillis(2))
            .faring(new ProcessUsage(1, 2, 3));
    agent.setLoad(30_000);
    SecondStats sent = agent.poll().orElseThrow();

    assertThat(SecondOnTheWireTest.sent(sent))
        .usingRecursiveComparison()
        .withEqualsForType(Histogram::equals, Histogram.class)
        .isEqualTo(sent);
    assertThat(sent.totals().all().waitMicros()).isPositive();
  }

  /** The agent's clock starts ten minutes off, and gains or loses 17 seconds a day. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 2e-4, -2e-4})
  void anAgentKeepsTheConsolesTimeForDaysAndNeverRunsBackwards(double drift) {
    AtomicLong console = new AtomicLong();
    ConsoleClock clock =
        new ConsoleClock(() -> -600_000_000_000L + (long) (console.get() * (1 + drift)));
    Rng random = Rng.of(1, "delays", 0);
    clock.heard(0);
    clock.set();

    long worst = 0;
    long leastStep = Long.MAX_VALUE;
    for (long sent = 500_000_000; sent < Duration.ofDays(3).toNanos(); sent += 500_000_000) {
      console.set(sent + (random.percent(10) ? 300_000_000 : random.between(200_000, 2_000_000)));
      long before = clock.now();
      clock.heard(sent);
      leastStep = Math.min(leastStep, clock.now() - before);
      worst = Math.max(worst, Math.abs(clock.now() - console.get()));
    }

    assertThat(leastStep).isZero();
    assertThat(Duration.ofNanos(worst)).isLessThan(Duration.ofMillis(10));
  }

  private AgentGroup fleet(IntFunction<Agent> agents) {
    return new AgentGroup(
        IntStream.range(0, 3)
            .mapToObj(
                index -> new AgentGroup.Member("vm" + index, share.get(index), agents.apply(index)))
            .toList(),
        5,
        ClosedLoop.USERS);
  }
}
