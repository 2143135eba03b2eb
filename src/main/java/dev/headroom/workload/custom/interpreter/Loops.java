package dev.headroom.workload.custom.interpreter;

import com.google.common.collect.Lists;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two kinds of loop. */
final class Loops {
  private Loops() {}

  static Action repeat(Formula times, FailureSite loop, Action body) {
    return attempt -> {
      for (long left = times.whole(attempt); left > 0 && !attempt.abandoned; left--) {
        attempt.iterate(loop);
        body.run(attempt);
      }
      loop.worked();
    };
  }

  /** In a loop over a list, its name stands for each item in turn. */
  static Action forEach(String name, FailureSite loop, Action body) {
    return attempt -> {
      attempt.running = loop;
      List<Map<String, @Nullable Object>> rows = attempt.results.get(name);
      if (rows != null) {
        over(rows, attempt, loop, body);
      } else if (attempt.values.get(name) instanceof List<?> list) {
        over(
            Lists.transform(list, item -> Collections.singletonMap(name, item)),
            attempt,
            loop,
            body);
        attempt.values.put(name, list);
      } else {
        throw Attempt.mistake(
            name
                + " has given no result to loop over; a statement that changes rows needs `returning`");
      }
      loop.worked();
    };
  }

  private static void over(
      List<Map<String, @Nullable Object>> rows, Attempt attempt, FailureSite loop, Action body)
      throws SQLException {
    for (int row = 0; row < rows.size() && !attempt.abandoned; row++) {
      attempt.iterate(loop);
      attempt.values.putAll(rows.get(row));
      body.run(attempt);
    }
  }
}
