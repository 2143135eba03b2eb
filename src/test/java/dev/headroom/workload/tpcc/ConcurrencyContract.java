package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.headroom.config.Plans;
import dev.headroom.load.Agent;
import dev.headroom.load.LocalAgent;
import dev.headroom.load.PoolShare;
import dev.headroom.load.Scheduler;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Totals;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Rng;
import dev.headroom.workload.Script;
import dev.headroom.workload.Session;
import dev.headroom.workload.Sessions;
import dev.headroom.workload.Submission;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens when transactions meet. */
interface ConcurrencyContract {
  Bench bench();

  @ParameterizedTest
  @ValueSource(strings = {"read-committed", "repeatable-read"})
  default void aContendedRunLosesNothingAndKeepsAllTwelveConditions(String isolation)
      throws SQLException {
    Bench bench = bench();
    String orders = "select count(*) from orders";
    long before = bench.number(orders).longValue();
    // Deliveries are common, so that they often want the same order.
    Mix mix =
        new TpccWorkload(
                Plans.tpcc(
                    Plans.with(
                        "tpcc.pacing=0",
                        "tpcc.mix={new-order: 4, payment: 3, order-status: 1, delivery: 1, stock-level: 1}")),
                1)
            .mix();
    Totals totals = new Totals(5);

    try (Sessions sessions =
        Sessions.open(
            bench.database("backends.db.connections=8", "backends.db.isolation=" + isolation),
            bench.script(),
            opened -> {})) {
      long origin = System.nanoTime();
      Agent agent =
          LocalAgent.start(
              new Scheduler(mix, isolation.hashCode(), PoolShare.all(8), Duration.ofSeconds(60)),
              sessions.all(),
              () -> System.nanoTime() - origin,
              () -> {});
      agent.setUsers(20);
      long second = -1;
      for (long quiet = Long.MAX_VALUE; second < quiet - 1; ) {
        for (SecondStats interval : agent.poll().stream().toList()) {
          totals.add(interval.totals());
          second = interval.second();
        }
        if (quiet == Long.MAX_VALUE && totals.all().started() >= 500) {
          quiet = agent.setUsers(0);
        }
      }
      agent.stop();
    }

    if (isolation.equals("read-committed")) {
      assertThat(totals.errors()).isEmpty();
    }
    assertThat(totals.type(0).count(Outcome.COMMITTED))
        .isGreaterThan(100)
        .isEqualTo(bench.number(orders).longValue() - before);
    assertThat(bench.brokenConditions()).isEmpty();
  }

  @Test
  default void aDeadlockIsRetriedWithTheSameInputs() throws SQLException {
    Bench bench = bench();
    CountDownLatch bothHoldOne = new CountDownLatch(2);
    CountDownLatch bothTried = new CountDownLatch(2);
    AtomicInteger draws = new AtomicInteger();
    String total = "select sum(i_im_id) from item where i_id in (1, 2)";
    int before = bench.number(total).intValue();
    Script crossed =
        new Script() {
          @Override
          public boolean autoCommit() {
            return false;
          }

          @Override
          public Transaction draw(Submission submission) {
            draws.incrementAndGet();
            Transaction work =
                connection -> {
                  connection.updateOne(
                      "update item set i_im_id = i_im_id + 1 where i_id = ?",
                      1 + submission.user());
                  bothHoldOne.countDown();
                  assertThatCode(bothHoldOne::await).doesNotThrowAnyException();
                  connection.updateOne(
                      "update item set i_im_id = i_im_id + 1 where i_id = ?",
                      2 - submission.user());
                  connection.commit();
                  return Outcome.COMMITTED;
                };
            AtomicInteger tries = new AtomicInteger();
            return connection -> {
              // On a busy machine, a quick retry could take its row back before the other wakes.
              if (tries.getAndIncrement() > 0) {
                assertThatCode(bothTried::await).doesNotThrowAnyException();
              }
              try {
                return work.run(connection);
              } finally {
                bothTried.countDown();
              }
            };
          }
        };

    List<Reply> replies;
    try (Sessions sessions =
        Sessions.open(bench.database("backends.db.connections=2"), crossed, opened -> {})) {
      replies =
          IntStream.range(0, 2)
              .mapToObj(
                  user ->
                      CompletableFuture.supplyAsync(
                          () -> sessions.all().get(user).execute(submission(0, user)),
                          job -> new Thread(job).start()))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .toList();
    }

    assertThat(replies)
        .allMatch(reply -> reply.outcome() == Outcome.COMMITTED)
        .anyMatch(reply -> reply.retries() > 0);
    assertThat(draws).hasValue(2);
    assertThat(bench.number(total).intValue()).isEqualTo(before + 4);
  }

  @Test
  default void aTimeOutIsCountedAndTheSessionGoesOn() throws SQLException {
    Bench bench = bench();
    Submission payment = submission(TpccType.ALL.indexOf(TpccType.PAYMENT), 0);

    try (Sessions sessions =
        Sessions.open(
            bench.database("backends.db.connections=1", "backends.db.timeout=3s"),
            bench.script(),
            opened -> {})) {
      Session session = sessions.all().get(0);
      bench.admin.inTransaction(
          () -> {
            bench.admin.execute("update warehouse set w_tax = w_tax where w_id = 1");
            assertThat(session.execute(payment).outcome()).isEqualTo(Outcome.TIMED_OUT);
          });
      assertThat(session.execute(payment).outcome()).isEqualTo(Outcome.COMMITTED);
    }
  }

  private static Submission submission(int type, int user) {
    return new Submission(type, user, 2, Rng.of(1, "contract", user));
  }
}
