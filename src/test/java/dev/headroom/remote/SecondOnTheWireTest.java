package dev.headroom.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.step.TransactionFigures;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class SecondOnTheWireTest {
  static SecondStats sent(SecondStats stats) {
    return WireJson.read(WireJson.write(stats), SecondStats.class);
  }

  private static SecondStats sent(StatementLog.Call... calls) {
    Totals totals = new Totals(2);
    totals.statements(1).record(new StatementLog(List.of(calls), true));
    return sent(new SecondStats(0, totals, Duration.ZERO));
  }

  @Test
  void failuresNodesAndExactTimesArrive() {
    Totals totals = new Totals(2);
    totals.type(0).record(Outcome.COMMITTED, 1_234_567, 3, 4, 5);
    totals.type(0).recordEnding(Outcome.COMMITTED, true);
    totals.type(0).recordCommitMoment(Tally.MOMENTS - 1);
    for (int kind = 0; kind < 30; kind++) {
      totals
          .type(1)
          .failures()
          .record(new Failure("é " + kind, Failure.Cause.SERVER, "mend"), kind);
    }
    totals.node(1).record(Outcome.TIMED_OUT, 7_654_321, 0, 0, 0);
    totals.recordFatal("no such table");
    SecondStats stats = new SecondStats(7, totals, Duration.ofNanos(123_456_789_012L));

    SecondStats arrived = sent(stats);

    assertThat(arrived)
        .usingRecursiveComparison()
        .withEqualsForType(Histogram::equals, Histogram.class)
        .isEqualTo(stats);
    assertThat(arrived.totals().type(0).response().sumMicros()).isEqualTo(1_234_567);
    assertThat(arrived.totals().node(1).response().maxMicros()).isEqualTo(7_654_321);
    assertThat(arrived.totals().errors()).hasSize(21).containsEntry("other errors", 245L);
  }

  @Test
  void theStatementsOfTwoAgentsAddUp() {
    StatementId second = new StatementId(2, "second");
    Totals sum =
        sent(
                new StatementLog.Call(second, 1_000_000, 3),
                new StatementLog.Call(StatementId.COMMIT, 1_000, StatementLog.UNCOUNTED))
            .totals();

    sum.add(sent(new StatementLog.Call(second, 5_000_000, StatementLog.FAILED)).totals());

    TransactionFigures figures = TransactionFigures.of(sum.type(1), sum.statements(1), 1);
    assertThat(figures.parts())
        .extracting(
            each ->
                Arrays.asList(
                    each.name(),
                    each.calls(),
                    each.failed(),
                    each.rows(),
                    each.responseMs().mean()))
        .containsExactly(
            List.of("second", 2L, 1L, 3L, 3.0), Arrays.asList("commit", 1L, 0L, null, 0.001));
    assertThat(figures.empty()).isEqualTo(2);
  }
}
