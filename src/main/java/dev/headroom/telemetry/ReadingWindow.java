package dev.headroom.telemetry;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The readings that fell in one window, and what they add up to. A figure is null unless its
 * readings span half the window, since a part says little about the whole. Pure.
 */
record ReadingWindow(List<Timed> readings, long windowNanos) {
  /** The one counter that is meant to fall. */
  static final String PURGE_BACKLOG = "purge_backlog";

  private static final int MAX_NOTES = 8;

  record Timed(long nanos, Reading reading) {}

  /** Null also for a counter that fell, as counters do when a server restarts. */
  @Nullable Double perSecond(String counter) {
    List<Timed> having = covering(reading -> reading.counters().containsKey(counter));
    Double rise = rise(having, counter);
    return rise == null ? null : rise / (span(having) / 1e9);
  }

  @Nullable Double rise(String counter) {
    return rise(covering(reading -> reading.counters().containsKey(counter)), counter);
  }

  /** How often a backlog was seen to shrink. */
  @Nullable Double falls(String backlog) {
    double[] values = values(covering(reading -> reading.counters().containsKey(backlog)), backlog);
    return values.length == 0 ? null : (Double) (double) falls(values);
  }

  private static long falls(double[] values) {
    return IntStream.range(1, values.length).filter(i -> values[i] < values[i - 1]).count();
  }

  /** The rise of one counter for each rise of another; null if that one stood still. */
  @Nullable Double ratio(String counter, String per) {
    Double above = perSecond(counter);
    Double below = perSecond(per);
    return above == null || below == null || below == 0 ? null : above / below;
  }

  /**
   * The mean of each gauge whose name starts so, by the rest of its name. A gauge that is missing
   * from a reading that has others was zero then.
   */
  Map<String, Double> means(String prefix) {
    List<Timed> having =
        covering(each -> each.gauges().keySet().stream().anyMatch(name -> name.startsWith(prefix)));
    Map<String, Double> means = new TreeMap<>();
    for (Timed timed : having) {
      for (Map.Entry<String, Double> gauge : timed.reading().gauges().entrySet()) {
        if (gauge.getKey().startsWith(prefix)) {
          String rest = gauge.getKey().substring(prefix.length());
          means.merge(rest, gauge.getValue() / having.size(), Double::sum);
        }
      }
    }
    return means;
  }

  @Nullable Double mean(String gauge) {
    return means(gauge).get("");
  }

  /** The readings that have this gauge; empty unless they span half the window. */
  List<Timed> with(String gauge) {
    return covering(reading -> reading.gauges().containsKey(gauge));
  }

  /** The names of the counters that start so. */
  Stream<String> counters(String prefix) {
    return readings.stream()
        .flatMap(timed -> timed.reading().counters().keySet().stream())
        .filter(name -> name.startsWith(prefix))
        .distinct()
        .sorted();
  }

  /** {@code subject} is what was read, such as "the server". */
  List<String> notes(String subject) {
    List<String> notes =
        new ArrayList<>(
            readings.stream()
                .flatMap(timed -> timed.reading().notes().stream())
                .distinct()
                .limit(MAX_NOTES)
                .toList());
    if (covering(any -> true).isEmpty()) {
      notes.add(subject + " was read too seldom in the window, which was short or stalled");
    } else if (counters("")
        .filter(name -> !name.equals(PURGE_BACKLOG))
        .anyMatch(name -> !name.startsWith(StatementStatistics.PREFIX) && rise(name) == null)) {
      notes.add("some counters of " + subject + " were reset or out of reach in the window");
    }
    return notes;
  }

  private List<Timed> covering(Predicate<Reading> useful) {
    List<Timed> having = readings.stream().filter(timed -> useful.test(timed.reading())).toList();
    return having.size() >= 2 && span(having) >= windowNanos / 2 ? having : List.of();
  }

  private static long span(List<Timed> having) {
    return having.get(having.size() - 1).nanos() - having.get(0).nanos();
  }

  private static @Nullable Double rise(List<Timed> having, String counter) {
    double[] values = values(having, counter);
    return values.length == 0 || falls(values) > 0 ? null : values[values.length - 1] - values[0];
  }

  private static double[] values(List<Timed> having, String counter) {
    return having.stream()
        .mapToDouble(timed -> requireNonNull(timed.reading().counters().get(counter)))
        .toArray();
  }
}
