package dev.headroom.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.section.Plans;
import java.sql.Connection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PoolTest {
  /** A connection that stayed would keep a whole database of H2 in memory. */
  @Test
  @Timeout(60)
  void closingEndsTheConnectionsThatAreInUse() throws Exception {
    Database database =
        new Database(
            Plans.with("backends.a.url=jdbc:h2:mem:pool", "backends.a.connections=2")
                .backends()
                .get(0));
    Connection own;
    try (Pool pool = new Pool(database, true)) {
      own = pool.take().jdbc().unwrap(Connection.class);
      assertThat(own.isClosed()).isFalse();
    }
    // The pool does not wait long for its closing.
    while (!own.isClosed()) {
      Thread.sleep(10);
    }
  }
}
