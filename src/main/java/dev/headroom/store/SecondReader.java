package dev.headroom.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.io.Closer;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Result;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Csv;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads back what {@link SecondLog} wrote for one backend, forwards only, so that a run of any
 * length fits.
 */
public final class SecondReader implements Closeable {
  /** All that was due in one second, and the users or the rate that it came from. */
  public record Logged(double load, Totals totals) {}

  private final Closer files = Closer.create();
  private final Path directory;
  private final String backend;
  private final List<String> types;
  private final long startMillis;
  private final PeekingIterator<CSVRecord> seconds;
  private final PeekingIterator<CSVRecord> sums;
  private final PeekingIterator<Histogram> histograms;

  public SecondReader(Path directory, Result result, int position, List<String> types)
      throws IOException {
    this.directory = directory;
    this.backend = result.backends().get(position).name();
    this.types = types;
    this.startMillis = result.started().toEpochMilli();
    Path log = directory.resolve(SecondLog.histogramFile(position, backend));
    for (Path file : List.of(directory.resolve(SecondLog.CSV_FILE), log)) {
      if (!Files.isReadable(file)) {
        throw new BadInputException(
            "cannot read "
                + file
                + ", and other limits need the single seconds in it; put it back, or leave out --set");
      }
    }
    seconds = rows(SecondLog.CSV_FILE);
    // Release 1.0 did not write it.
    sums =
        Files.exists(directory.resolve(SecondLog.TYPES_FILE))
            ? rows(SecondLog.TYPES_FILE)
            : Iterators.peekingIterator(Collections.emptyIterator());
    HistogramLogReader reader = files.register(new HistogramLogReader(log.toFile()));
    histograms =
        Iterators.peekingIterator(
            Stream.generate(reader::nextIntervalHistogram)
                .takeWhile(Objects::nonNull)
                .map(Histogram.class::cast)
                .iterator());
  }

  static double load(CSVRecord row) {
    return Double.parseDouble(
        row.get(
            LoadModel.all().stream()
                .map(LoadModel::key)
                .filter(row::isMapped)
                .findFirst()
                .orElse("")));
  }

  private PeekingIterator<CSVRecord> rows(String file) throws IOException {
    CSVParser parser =
        files.register(
            CSVParser.parse(
                directory.resolve(file), UTF_8, CSVFormat.RFC4180.builder().setHeader().get()));
    return Iterators.peekingIterator(
        parser.stream()
            .filter(row -> row.isConsistent() && row.get("backend").equals(Csv.text(backend)))
            .iterator());
  }

  /**
   * The parts of the time are filed under the first type, as only their sums are needed. So are the
   * outcomes of a run that logged none for each type.
   */
  public Logged at(long second) {
    try {
      return read(second);
    } catch (RuntimeException e) {
      // The libraries have no exception of their own for a damaged file.
      throw new BadInputException(
          "the logs in %s lack second %s of %s, or are damaged there; put them back as Headroom wrote them, or leave out --set"
              .formatted(directory, second, backend));
    }
  }

  private Logged read(long second) {
    CSVRecord all =
        take(seconds, SecondReader::second, second).stream()
            .reduce((earlier, later) -> later)
            .orElseThrow();
    Map<String, CSVRecord> exact = new HashMap<>();
    take(sums, SecondReader::second, second).forEach(row -> exact.put(row.get("transaction"), row));
    Map<String, Histogram> byType = new HashMap<>();
    take(histograms, each -> Math.round((each.getStartTimeStamp() - startMillis) / 1e3), second)
        .forEach(each -> byType.put(each.getTag(), each));

    long timed = byType.values().stream().mapToLong(Histogram::getTotalCount).sum();
    if (timed < count(all, "committed") + count(all, "rolledBack") + count(all, "unfinished")) {
      throw new IllegalArgumentException("a histogram is missing");
    }
    // Without exact sums, the histograms share out the exact sum of all types.
    double scale =
        micros(all, "meanMs", timed)
            / Math.max(1, byType.values().stream().mapToDouble(SecondReader::sum).sum());
    Totals totals = new Totals(types.size());
    byType.forEach(
        (type, histogram) -> {
          CSVRecord row = exact.get(Csv.text(type));
          totals
              .type(types.indexOf(type))
              .response()
              .add(
                  histogram,
                  row == null ? Math.round(scale * sum(histogram)) : micros(row, "totalMs", 1),
                  row == null
                      ? Math.min(histogram.getMaxValue(), micros(all, "maxMs", 1))
                      : micros(row, "maxMs", 1));
        });
    Tally first = totals.type(0);
    if (exact.isEmpty()) {
      addOutcomes(all, timed, first);
    }
    for (int type = 0; type < types.size(); type++) {
      CSVRecord row = exact.get(Csv.text(types.get(type)));
      if (row != null) {
        addOutcomes(row, count(row, "timed"), totals.type(type));
      }
    }
    first.addParts(
        micros(all, "generatorLagMs", timed),
        micros(all, "connectionWaitMs", timed),
        count(all, "tps"));
    return new Logged(load(all), totals);
  }

  /** The logs count time-outs with the errors, but only time-outs have a response time. */
  private static void addOutcomes(CSVRecord row, long timed, Tally tally) {
    long successes = count(row, "committed") + count(row, "rolledBack");
    long timedOut = timed - successes - count(row, "unfinished");
    tally.addOutcomes(Outcome.COMMITTED, successes);
    tally.addOutcomes(Outcome.UNFINISHED, count(row, "unfinished"));
    tally.addOutcomes(Outcome.TIMED_OUT, timedOut);
    tally.addOutcomes(Outcome.FAILED, count(row, "failed") - timedOut);
  }

  private static <T> List<T> take(
      PeekingIterator<T> items, ToLongFunction<T> secondOf, long second) {
    List<T> found = new ArrayList<>();
    while (items.hasNext() && secondOf.applyAsLong(items.peek()) <= second) {
      Optional.ofNullable(items.next())
          .filter(item -> secondOf.applyAsLong(item) == second)
          .ifPresent(found::add);
    }
    return found;
  }

  private static double sum(Histogram histogram) {
    return histogram.getMean() * histogram.getTotalCount();
  }

  private static long second(CSVRecord row) {
    return count(row, "second");
  }

  private static long count(CSVRecord row, String column) {
    return Long.parseLong(row.get(column));
  }

  private static long micros(CSVRecord row, String column, long times) {
    return times == 0 ? 0 : Math.round(Double.parseDouble(row.get(column)) * 1e3 * times);
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
