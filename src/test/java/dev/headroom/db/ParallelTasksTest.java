package dev.headroom.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.FailableBiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ParallelTasksTest {
  private final ParallelTasks parallel =
      new ParallelTasks(new Database(TestServer.H2.plan().backends().get(0)), 2);

  @Test
  void eachItemIsDoneOnce() throws SQLException {
    List<Integer> items = IntStream.range(0, 100).boxed().toList();
    Queue<Integer> done = new ConcurrentLinkedQueue<>();

    parallel.forEach(items, (connection, item) -> done.add(item));

    assertThat(done).containsExactlyInAnyOrderElementsOf(items);
  }

  @Test
  void theFirstFailureCancelsTheOtherConnections() {
    CountDownLatch waiting = new CountDownLatch(1);
    SQLException failure = new SQLException("first");
    FailableBiConsumer<DbConnection, Boolean, SQLException> task =
        (connection, fails) -> {
          if (fails) {
            Uninterruptibles.awaitUninterruptibly(waiting);
            throw failure;
          }
          waiting.countDown();
          connection.pause(Long.MAX_VALUE);
        };

    assertThatThrownBy(() -> parallel.forEach(List.of(true, false), task)).isSameAs(failure);
  }
}
