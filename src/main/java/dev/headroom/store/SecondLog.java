package dev.headroom.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Phase;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Tally;
import dev.headroom.text.Csv;
import dev.headroom.text.Numbers;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/**
 * Appends one backend's seconds to intervals.csv, transactions.csv and its HdrHistogram log, as
 * they close.
 */
public final class SecondLog {
  private static final String CSV_HEADER =
      "backend,repeat,time,second,step,phase,%s,tps,committed,rolledBack,failed,unfinished,"
          + "retries,meanMs,p50Ms,p99Ms,maxMs,generatorLagMs,connectionWaitMs,databaseMs\n";

  private static final String TYPES_HEADER =
      "backend,repeat,second,transaction,tps,committed,rolledBack,failed,unfinished,timed,totalMs,maxMs\n";

  static final String CSV_FILE = "intervals.csv";
  static final String TYPES_FILE = "transactions.csv";
  private static final String HISTOGRAMS = ".hlog";
  private static final double MICROS_PER_MILLI = 1e3;

  private final ResultFolder folder;
  private final String backend;
  private final int repeat;
  private final String histogramFile;
  private final List<String> types;
  private final Instant start;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final HistogramLogWriter histograms =
      new HistogramLogWriter(new PrintStream(buffer, true, UTF_8));
  private final String histogramHeader;

  /** The position keeps apart backends whose names make the same file name. */
  public SecondLog(
      ResultFolder folder,
      int position,
      String backend,
      int repeat,
      List<String> types,
      Instant start) {
    this.repeat = repeat;
    this.folder = folder;
    this.backend = backend;
    this.histogramFile = histogramFile(position, backend);
    this.types = types;
    this.start = start;
    histograms.outputLogFormatVersion();
    histograms.outputComment(
        "Response times in microseconds, under the second in which each transaction was due");
    histograms.outputStartTime(start.toEpochMilli());
    histograms.outputLegend();
    histogramHeader = takeBuffer();
  }

  static String histogramFile(int position, String backend) {
    return (position + 1) + "-" + ResultFolder.fileName(backend) + HISTOGRAMS;
  }

  static boolean isLog(Path file) {
    return file.endsWith(CSV_FILE)
        || file.endsWith(TYPES_FILE)
        || file.toString().endsWith(HISTOGRAMS);
  }

  public void append(int step, Phase phase, Load load, SecondStats stats) {
    Tally all = stats.totals().all();
    List<@Nullable Object> cells =
        new ArrayList<>(
            List.of(
                backend,
                repeat,
                start.plusSeconds(stats.second()),
                stats.second(),
                step,
                phase,
                Numbers.show(load.value()),
                all.completions(),
                all.count(Outcome.COMMITTED),
                all.count(Outcome.ROLLED_BACK),
                all.failed(),
                all.count(Outcome.UNFINISHED),
                all.retries()));
    Times times = Times.of(all.response());
    Step.Parts parts = Step.Parts.of(all);
    cells.addAll(
        times == null || parts == null
            ? Collections.nCopies(7, "")
            : List.of(
                times.mean(),
                times.p50(),
                times.p99(),
                times.max(),
                parts.generatorLag(),
                parts.connectionWait(),
                parts.database()));
    folder.append(CSV_FILE, CSV_HEADER.formatted(load.model().key()), Csv.row(cells));
    folder.append(
        TYPES_FILE,
        TYPES_HEADER,
        IntStream.range(0, types.size())
            .mapToObj(type -> row(type, stats))
            .collect(Collectors.joining()));

    for (int type = 0; type < types.size(); type++) {
      Histogram histogram = stats.totals().type(type).response().histogram();
      if (histogram.getTotalCount() > 0) {
        histogram.setTag(types.get(type));
        double second = (double) stats.second();
        histograms.outputIntervalHistogram(second, second + 1, histogram, MICROS_PER_MILLI);
      }
    }
    folder.append(histogramFile, histogramHeader, takeBuffer());
  }

  /** Empty for a type that had nothing in this second. */
  private String row(int type, SecondStats stats) {
    Tally own = stats.totals().type(type);
    return own.started() + own.completions() == 0
        ? ""
        : Csv.row(
            List.of(
                backend,
                repeat,
                stats.second(),
                types.get(type),
                own.completions(),
                own.count(Outcome.COMMITTED),
                own.count(Outcome.ROLLED_BACK),
                own.failed(),
                own.count(Outcome.UNFINISHED),
                own.response().count(),
                own.response().sumMicros() / MICROS_PER_MILLI,
                own.response().maxMicros() / MICROS_PER_MILLI));
  }

  private String takeBuffer() {
    String text = buffer.toString(UTF_8);
    buffer.reset();
    return text;
  }
}
