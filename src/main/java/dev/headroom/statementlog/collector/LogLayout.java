package dev.headroom.statementlog.collector;

import com.google.common.collect.Lists;
import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogEvent;
import dev.headroom.statementlog.LogFormat;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.Timestamps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** How a file is to be read: its container, the collectors' prefixes, and the server's format. */
public record LogLayout(Container container, List<CollectorPrefix> prefixes, LogFormat format) {
  /** As many prefixes as Compose and its times have inside journald. */
  private static final int MOST_PREFIXES = 3;

  /** {@code length} is that of the text without its wrapping, in which the sign is {@code at}. */
  private record Candidate(LogLayout layout, int length, int at) {}

  /**
   * A server's own prefix may look like a collector's, and a statement may hold any text. So each
   * layout that the file's start allows is tried on it, and the most unwrapped of those that find
   * the most is taken.
   */
  public static Optional<LogLayout> of(String head, List<LogFormat> formats) throws IOException {
    List<Line> lines = lines(Container.PLAIN, head);
    List<Candidate> candidates = candidates(Container.PLAIN, List.of(), lines, formats);
    Optional<Container> export = JsonExport.of(head).or(() -> CsvExport.of(head));
    if (export.isPresent()) {
      List<Line> records = lines(export.get(), head);
      boolean backwards = NewestFirst.describes(records);
      Container ordered = backwards ? new NewestFirst(export.get()) : export.get();
      candidates.addAll(
          candidates(ordered, List.of(), backwards ? Lists.reverse(records) : records, formats));
    } else if (CollectorPrefix.shareOfLines(CsvExport.ROW, lines) > 0.1
        || CsvExport.isTable(head, formats)) {
      // As plain text, the later columns would be taken for part of a statement.
      throw new IOException(
          "it is an export whose first line does not name a column \"message\"; put the header first, and give that name to the column with the log's text");
    }
    candidates.sort(Comparator.comparingInt(Candidate::length).thenComparingInt(Candidate::at));
    Map<LogLayout, Long> scores = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      scores.put(candidate.layout, candidates.size() == 1 ? 0 : candidate.layout.score(head));
    }
    return scores.keySet().stream()
        .filter(layout -> scores.getOrDefault(layout, 0L) >= 0.9 * Collections.max(scores.values()))
        .findFirst();
  }

  public void read(LogText text, LogEvent.Sink sink) throws IOException {
    if (!format.hasLines()) {
      text.split(format.delimiter(), format.reader().apply(event -> sink.accept("", event))::add);
      return;
    }
    Demultiplexer origins = new Demultiplexer(format, sink);
    Consumer<Line> first = origins;
    for (CollectorPrefix prefix : Lists.reverse(prefixes)) {
      first = prefix.remover(first);
    }
    container.read(text, new PartialLines(first));
    origins.end();
  }

  private boolean isPlain() {
    return container.equals(Container.PLAIN) && prefixes.isEmpty();
  }

  /** Counts what this layout finds out: statements, and their sessions, times and users. */
  private long score(String head) throws IOException {
    LongAdder points = new LongAdder();
    // A first line that has lost its start may lack a prefix that all others have.
    read(
        LogText.of(isPlain() ? head.substring(head.indexOf('\n') + 1) : head),
        (server, event) -> {
          if (event instanceof LogEvent.Entry entry) {
            points.add(entry.millis() == Timestamps.UNKNOWN ? 1 : 2);
            points.add(entry.client().session().isEmpty() ? 0 : 1);
            points.add(entry.client().user().isEmpty() ? 0 : 1);
          }
        });
    return points.sum();
  }

  private static List<Line> lines(Container container, String head) throws IOException {
    List<Line> lines = new ArrayList<>();
    container.read(LogText.of(head), lines::add);
    return lines;
  }

  private static List<Candidate> candidates(
      Container container,
      List<CollectorPrefix> prefixes,
      List<Line> pieces,
      List<LogFormat> formats) {
    List<Candidate> candidates = new ArrayList<>();
    List<Line> head = new ArrayList<>();
    pieces.forEach(new PartialLines(head::add));
    String text = String.join("\n", Lists.transform(head, Line::text));
    for (LogFormat format : formats) {
      Matcher sign = format.sign().matcher(text);
      LogLayout layout = new LogLayout(container, prefixes, format);
      if ((layout.isPlain() || format.hasLines()) && sign.find()) {
        candidates.add(new Candidate(layout, text.length(), sign.start()));
      }
    }
    for (CollectorPrefix prefix : CollectorPrefix.values()) {
      if (prefixes.size() < MOST_PREFIXES && prefix.isIn(head)) {
        List<Line> inner = new ArrayList<>();
        head.forEach(prefix.remover(inner::add));
        List<CollectorPrefix> more = Stream.concat(prefixes.stream(), Stream.of(prefix)).toList();
        candidates.addAll(candidates(container, more, inner, formats));
      }
    }
    return candidates;
  }
}
