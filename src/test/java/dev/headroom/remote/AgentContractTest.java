package dev.headroom.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Address;
import dev.headroom.load.Agent;
import dev.headroom.loadgenerator.Generator;
import dev.headroom.loadgenerator.LocalGenerator;
import dev.headroom.random.Rng;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Totals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What holds of an {@link Agent} wherever its users run. With 0 agents, that is in this process.
 */
@Timeout(60)
class AgentContractTest {
  private final TestAgents rigs = new TestAgents();

  @TempDir Path directory;

  @AfterEach
  void close() throws IOException {
    rigs.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void servesEachUserFromItsOwnStreamAndCountsEachTransactionOnce(int agents) {
    AtomicLong executed = new AtomicLong();
    Map<Integer, Long> firstDraws = new ConcurrentHashMap<>();
    rigs.workload.onSubmit =
        submission -> {
          executed.incrementAndGet();
          firstDraws.putIfAbsent(submission.user(), submission.random().nextLong());
        };
    Agent agent = generator(agents).start(rigs.job, 7, () -> {});
    List<SecondStats> intervals = new ArrayList<>();

    long first = agent.setLoad(50);
    while (firstDraws.size() < 50 || intervals.size() <= first) {
      agent.poll().ifPresent(intervals::add);
    }
    long quiet = agent.setLoad(0);
    while (intervals.size() <= quiet) {
      agent.poll().ifPresent(intervals::add);
    }
    intervals.addAll(agent.stop());

    Totals totals = new Totals(1);
    intervals.forEach(interval -> totals.add(interval.totals()));
    assertThat(intervals)
        .extracting(SecondStats::second)
        .isEqualTo(LongStream.range(0, intervals.size()).boxed().toList());
    assertThat(intervals.get((int) quiet).totals().all().started()).isZero();
    assertThat(
            List.of(
                totals.all().count(Outcome.COMMITTED),
                totals.all().acknowledged(),
                totals.all().response().count(),
                totals.lag().count()))
        .containsOnly(executed.get());
    assertThat(totals.usage().cpuMicros()).isPositive();
    assertThat(firstDraws)
        .hasSize(50)
        .allSatisfy((user, draw) -> assertThat(draw).isEqualTo(firstDrawOf(user)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void startsAfreshAfterAStop(int agents) {
    Generator generator = generator(agents);
    for (int turn = 0; turn < 2; turn++) {
      Agent agent = generator.start(rigs.job, turn, () -> {});
      agent.setLoad(5);
      assertThat(agent.stop().get(0).second()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aWorkerThatDiesDoesNotGoUnnoticed(int agents) {
    rigs.workload.onSubmit =
        submission -> {
          throw new IllegalArgumentException("driver bug");
        };
    Agent agent = generator(agents).start(rigs.job, 1, () -> {});
    agent.setLoad(1);

    // The group goes on without the agent, and says so.
    assertThatThrownBy(
            () ->
                Stream.generate(agent::poll)
                    .flatMap(Optional::stream)
                    .filter(SecondStats::incomplete)
                    .findFirst()
                    .ifPresent(
                        interval -> {
                          throw new IllegalStateException(interval.agents().get(0).lost());
                        }))
        .hasMessageContaining("IllegalArgumentException");
    agent.stop();
  }

  private long firstDrawOf(int user) {
    Rng random = Rng.of(7, "user", user);
    rigs.workload.mix().join(random);
    return random.nextLong();
  }

  private Generator generator(int agents) {
    if (agents == 0) {
      return new LocalGenerator(rigs.workload);
    }
    AgentKey key = TestAgents.newKey(directory);
    return rigs.claim(
        key,
        TestAgents.VERSION,
        Stream.generate(() -> rigs.agent(key)).limit(agents).toArray(Address[]::new));
  }
}
