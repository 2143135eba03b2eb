package dev.headroom.db.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterChangesTest {
  /** Each letter is a value, half a second after the one before; a point could not be read. */
  @ParameterizedTest
  @CsvSource({
    "aabbccdd, aabbccdd, true, clients at work",
    "aaaaaaaa, abcdefgh, false, a monitor",
    "aabbccdd, aaaaaaaa, false, idle sessions that report late",
    "aabcccc, abcdefg, false, sessions that end beside a monitor",
    "a..b..c, abcdefg, false, another run's work",
  })
  void onlyCountersThatAllKeepChangingMeanWork(
      String tables, String sessions, boolean work, String what) {
    CounterChanges changes = new CounterChanges();
    for (int poll = 0; poll < tables.length(); poll++) {
      changes.add(
          Duration.ofMillis(500L * poll), Arrays.asList(at(tables, poll), at(sessions, poll)));
    }

    assertThat(changes.keepChanging()).as(what).isEqualTo(work);
  }

  private static String at(String values, int poll) {
    return values.charAt(poll) == '.' ? null : values.substring(poll, poll + 1);
  }
}
