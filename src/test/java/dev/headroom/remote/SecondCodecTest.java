package dev.headroom.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.step.TransactionFigures;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SecondCodecTest {
  private static SecondStats sent(StatementLog.Call... calls) {
    Totals totals = new Totals(2);
    totals.statements(1).record(new StatementLog(List.of(calls), true));
    return SecondCodec.decode(SecondCodec.encode(new SecondStats(0, totals, Duration.ZERO)));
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
