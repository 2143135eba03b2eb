package dev.headroom.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.random.Rng;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseSessionTest {
  private static final int H2_DEADLOCK = 40001;

  @Test
  void theWaitBeforeARetryDoublesUpToALimit() {
    assertThat(
            IntStream.of(0, 1, 2, 49)
                .mapToLong(retries -> DatabaseSession.backOffNanos(retries, 0.5)))
        .containsExactly(500_000L, 1_000_000L, 2_000_000L, 25_000_000L);
  }

  @ParameterizedTest
  @CsvSource({H2_DEADLOCK + ", " + DatabaseSession.MAX_RETRIES, "0, 0"})
  void onlyConflictsAreRetriedAndNotForEver(int code, int retries) {
    Script failing =
        new Script() {
          @Override
          public int statementCount() {
            return 0;
          }

          @Override
          public boolean autoCommit() {
            return false;
          }

          @Override
          public Transaction draw(Submission submission) {
            return connection -> {
              throw new SQLException("no luck with bench-Pw1\nmore detail", "", code);
            };
          }
        };

    try (Sessions sessions =
        new Sessions(new Database(TestServer.H2.plan().backends().get(0)), failing, () -> {})) {
      assertThat(
              sessions.all().get(0).execute(new Submission(0, 0, 1, Rng.of(1, "test", 0), false)))
          .isEqualTo(
              new Reply(
                  Outcome.FAILED,
                  retries,
                  new Failure(
                      "no luck with ***",
                      retries > 0 ? Failure.Cause.LOAD : Failure.Cause.UNKNOWN,
                      ""),
                  false,
                  Share.NONE));
    }
  }
}
