package dev.headroom.db.sharing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When the columns of a row of counters changed. A null is a value that could not be read. */
final class CounterChanges {
  /** A server may count late what a session did before it went idle, but all at one time. */
  private static final Duration APART = Duration.ofMillis(900);

  private static final class Counter {
    private @Nullable String value;
    private @Nullable Duration firstChange;
    private boolean changedAgain;

    void add(Duration time, @Nullable String next) {
      if (value != null && next != null && !value.equals(next)) {
        firstChange = firstChange == null ? time : firstChange;
        changedAgain |= time.minus(firstChange).compareTo(APART) >= 0;
      }
      value = next;
    }
  }

  private final List<Counter> counters = new ArrayList<>();

  void add(Duration time, List<? extends @Nullable String> row) {
    while (counters.size() < row.size()) {
      counters.add(new Counter());
    }
    for (int column = 0; column < row.size(); column++) {
      counters.get(column).add(time, row.get(column));
    }
  }

  boolean haveChanged() {
    return counters.stream().allMatch(counter -> counter.firstChange != null);
  }

  boolean keepChanging() {
    return counters.stream().allMatch(counter -> counter.changedAgain);
  }
}
