package dev.headroom.workload.custom.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.error.ErrorKind;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class AttemptTest {
  @Test
  void aMistakeInTheWorkloadIsHopelessAndItsAdviceIsNotMasked() {
    Database database = new Database(TestServer.H2.plan().backends().get(0));
    String advice = "orders has given no rows to loop over; add `returning` to it";
    SQLException mistake = Attempt.mistake(advice);

    assertThat(database.classify(mistake)).isEqualTo(ErrorKind.BAD_STATEMENT);
    assertThat(database.describe(mistake)).isEqualTo(advice);
  }
}
