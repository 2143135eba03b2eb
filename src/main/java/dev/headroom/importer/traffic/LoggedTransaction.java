package dev.headroom.importer.traffic;

import com.google.common.collect.Lists;
import dev.headroom.config.model.Isolation;
import dev.headroom.sql.literal.Literal;
import java.util.List;

/** The application's statements of one transaction. */
public record LoggedTransaction(List<Call> calls, Ending ending, Isolation isolation) {
  public record Call(Shape.Work shape, List<Literal> values, boolean prepared, long millis) {
    /** The digits that end the name of its table, or empty. */
    public String suffix() {
      for (Literal value : values) {
        if (value.form() == Literal.Form.SUFFIX) {
          return value.text();
        }
      }
      return "";
    }

    /** About what it takes in memory. */
    int bytes() {
      int bytes = 100 + shape.text().length();
      for (Literal value : values) {
        bytes += value.bytes();
      }
      return bytes;
    }
  }

  public enum Ending {
    AUTOCOMMIT,
    COMMIT,
    ROLLBACK
  }

  public List<Shape.Work> shapes() {
    return Lists.transform(calls, Call::shape);
  }

  public long millis() {
    return calls.get(0).millis();
  }

  int bytes() {
    return calls.stream().mapToInt(Call::bytes).sum();
  }
}
