package dev.headroom.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.config.section.Plans;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.random.Rng;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.ProcessUsage;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static final long MS = 1_000_000;
  private static final Reply DONE = Reply.of(Outcome.COMMITTED, null);
  private static final Mix FLAT_OUT =
      new Mix(List.of(new Mix.Type("only", 1, Duration.ZERO, Duration.ZERO, 0, 0)));

  @Test
  void responseRunsFromTheDueTimeAndKeepsItsParts() {
    Scheduler scheduler =
        new Scheduler(FLAT_OUT, ClosedLoop.USERS, 1, PoolShare.all(1), Duration.ofSeconds(30));
    scheduler.setLoad(2, 0);
    scheduler.setLoad(0, 0);

    scheduler.end(scheduler.begin(2 * MS), DONE, 100 * MS);
    scheduler.end(scheduler.begin(105 * MS), DONE, 130 * MS);

    Tally tally = scheduler.tick(1_000 * MS, ProcessUsage.NONE).get(0).totals().all();
    assertThat(tally.response().sumMicros()).isEqualTo(230_000);
    assertThat(List.of(tally.lagMicros(), tally.waitMicros(), tally.databaseMicros()))
        .containsExactly(7_000L, 100_000L, 123_000L);
  }

  @Test
  void timeIsFiledWhereItWasDueAndThroughputWhereItEnded() {
    Scheduler scheduler =
        new Scheduler(FLAT_OUT, ClosedLoop.USERS, 1, PoolShare.all(1), Duration.ofSeconds(30));
    scheduler.setLoad(1, 900 * MS);
    Request request = scheduler.begin(900 * MS);
    scheduler.setLoad(0, 950 * MS);

    assertThat(scheduler.tick(2_100 * MS, ProcessUsage.NONE))
        .as("a second stays open for what was due in it")
        .isEmpty();
    scheduler.end(request, DONE, 2_500 * MS);

    assertThat(scheduler.tick(3_000 * MS, ProcessUsage.NONE))
        .extracting(
            interval -> interval.totals().all().started(),
            interval -> interval.totals().all().completions(),
            interval -> interval.longestWait().toMillis())
        .containsExactly(tuple(1L, 0L, 100L), tuple(0L, 0L, 1_100L), tuple(0L, 1L, 0L));
  }

  @Test
  void whatNeverEndsIsCountedOnceAtItsAge() {
    Scheduler scheduler =
        new Scheduler(FLAT_OUT, ClosedLoop.USERS, 1, PoolShare.all(1), Duration.ofSeconds(5));
    scheduler.setLoad(2, 0);
    Request stuck = scheduler.begin(0);
    scheduler.setLoad(0, 0);

    assertThat(scheduler.tick(5_000 * MS, ProcessUsage.NONE)).isEmpty();
    Tally first = scheduler.tick(8_000 * MS, ProcessUsage.NONE).get(0).totals().all();
    scheduler.end(stuck, DONE, 9_000 * MS);

    assertThat(first.count(Outcome.TIMED_OUT))
        .as("the one that waited for the connection")
        .isEqualTo(1);
    assertThat(first.count(Outcome.UNFINISHED)).isEqualTo(1);
    assertThat(first.response().sumMicros()).isEqualTo(13_000_000);
    List<Tally> rest =
        scheduler.finish(9_500 * MS).stream().map(interval -> interval.totals().all()).toList();
    assertThat(rest).allMatch(tally -> tally.started() == 0);
    assertThat(rest.stream().mapToLong(Tally::acknowledged).sum())
        .as("the late commit still reaches the ledger")
        .isEqualTo(1);
  }

  @Test
  void whatIsInFlightAtTheEndIsInDoubt() {
    Scheduler scheduler =
        new Scheduler(FLAT_OUT, ClosedLoop.USERS, 1, PoolShare.all(1), Duration.ofSeconds(5));
    scheduler.setLoad(3, 0);
    scheduler.begin(0);

    Tally tally = scheduler.finish(500 * MS).get(0).totals().all();

    assertThat(List.of(tally.count(Outcome.UNFINISHED), tally.inDoubt())).containsExactly(3L, 1L);
  }

  @Test
  void nothingVanishesWhileUsersComeAndGo() {
    Rng random = Rng.of(1, "test", 0);
    AtomicLong sent = new AtomicLong();
    SimulatedAgent agent =
        new SimulatedAgent(
            Plans.with("backends.a.connections=5000"),
            (second, submission) -> {
              sent.incrementAndGet();
              return new SimulatedAgent.Served(
                  random.percent(1) ? 100 : random.fraction(),
                  List.of(Outcome.values()).get(random.between(0, 3)));
            });
    Totals totals = new Totals(5);

    for (int change = 0; change < 30; change++) {
      agent.setLoad(random.between(0, 2_000));
      IntStream.range(0, 10).forEach(second -> totals.add(agent.poll().orElseThrow().totals()));
    }
    agent.stop().forEach(interval -> totals.add(interval.totals()));

    assertThat(totals.all().started()).isEqualTo(sent.get()).isGreaterThan(10_000);
    assertThat(totals.all().count(Outcome.UNFINISHED)).isPositive();
  }

  @Test
  void aNewStepBringsNoWave() {
    SimulatedAgent agent = new SimulatedAgent(Plans.with(), SimulatedAgent.Service.taking(() -> 0));
    agent.setLoad(420_000);

    for (int second = 0; second < 40; second++) {
      Totals totals = agent.poll().orElseThrow().totals();
      assertThat((double) totals.all().started())
          .as("second %d", second)
          .isCloseTo(420_000 / 20.99, withinPercentage(3));
      assertThat((double) totals.type(0).started() / totals.all().started())
          .isCloseTo(0.45, within(0.015));
    }
  }

  @Test
  void aUserWhoReturnsGoesOnWithItsOwnStream() {
    List<Long> draws = new ArrayList<>();
    SimulatedAgent agent =
        new SimulatedAgent(
            Plans.with("tpcc.pacing=0.01"),
            (second, submission) -> {
              draws.add(submission.random().nextLong());
              return SimulatedAgent.Served.after(0.001);
            });

    for (int users : new int[] {10, 0, 10}) {
      agent.setLoad(users);
      agent.poll();
    }

    assertThat(draws).hasSizeGreaterThan(50).doesNotHaveDuplicates();
  }
}
