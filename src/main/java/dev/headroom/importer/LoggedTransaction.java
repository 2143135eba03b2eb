package dev.headroom.importer;

import com.google.common.collect.Lists;
import dev.headroom.config.model.Isolation;
import dev.headroom.sql.literal.Literal;
import java.util.List;

/** The application's statements of one transaction. */
record LoggedTransaction(List<Call> calls, Ending ending, Isolation isolation) {
  record Call(Shape.Work shape, List<Literal> values, boolean prepared, long millis) {
    /** About what it takes in memory. */
    int bytes() {
      int bytes = 100 + shape.text().length();
      for (Literal value : values) {
        bytes += value.bytes();
      }
      return bytes;
    }
  }

  enum Ending {
    AUTOCOMMIT,
    COMMIT,
    ROLLBACK
  }

  List<Shape.Work> shapes() {
    return Lists.transform(calls, Call::shape);
  }

  long millis() {
    return calls.get(0).millis();
  }

  int bytes() {
    return calls.stream().mapToInt(Call::bytes).sum();
  }
}
