package dev.headroom.log.collector;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.headroom.log.Line;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogSink;
import dev.headroom.log.LogText;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;

/** How a file is to be read: its container, the collectors' prefixes, and the server's format. */
public final class LogLayout {
  /** As with Compose and its times inside journald. */
  private static final int MOST_PREFIXES = 3;

  private final Container container;
  private final List<CollectorPrefix> prefixes;
  private final LogFormat format;

  /** {@code length} is that of the text without its wrapping, in which the sign is {@code at}. */
  private record Candidate(LogLayout layout, int length, int at) {}

  private LogLayout(Container container, List<CollectorPrefix> prefixes, LogFormat format) {
    this.container = container;
    this.prefixes = prefixes;
    this.format = format;
  }

  /**
   * A server's own prefix may look like a collector's, and a statement may hold any text. So each
   * layout that the file's start allows is tried on it, and the most unwrapped of those that find
   * the most is taken.
   */
  public static Optional<LogLayout> of(String head, List<LogFormat> formats) throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    List<Fragment> lines = fragments(Container.PLAIN, head);
    addCandidates(Container.PLAIN, List.of(), lines, formats, candidates);
    Optional<Container> export = JsonExport.of(head).or(() -> CsvExport.of(head));
    if (export.isPresent()) {
      List<Fragment> records = fragments(export.get(), head);
      boolean backwards = NewestFirst.describes(records);
      addCandidates(
          backwards ? new NewestFirst(export.get()) : export.get(),
          List.of(),
          backwards ? Lists.reverse(records) : records,
          formats,
          candidates);
    } else if (CollectorPrefix.shareOfLines(CsvExport.ROW, lines) > 0.1) {
      // As plain text, the later columns would be taken for part of a statement.
      throw new IOException("it is an export whose first line does not name a column \"message\"");
    }
    candidates.sort(Comparator.comparingInt(Candidate::length).thenComparingInt(Candidate::at));
    if (candidates.size() <= 1) {
      return candidates.stream().findFirst().map(Candidate::layout);
    }
    List<Long> scores = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Score score = new Score();
      LogLayout layout = candidate.layout();
      // A first line that has lost its start may lack a prefix that all others have.
      layout.read(
          LogText.of(layout.isPlain() ? head.substring(head.indexOf('\n') + 1) : head), score);
      scores.add(score.points);
    }
    long best = scores.stream().mapToLong(Long::longValue).max().orElseThrow();
    int chosen = 0;
    while (scores.get(chosen) < 0.9 * best) {
      chosen++;
    }
    return Optional.of(candidates.get(chosen).layout());
  }

  public LogFormat format() {
    return format;
  }

  private boolean isPlain() {
    return container.equals(Container.PLAIN) && prefixes.isEmpty();
  }

  public void read(LogText text, LogSink sink) throws IOException {
    if (format instanceof LogFormat.OfText whole) {
      whole.read(text, sink);
      return;
    }
    Demultiplexer origins = new Demultiplexer((LogFormat.OfLines) format, sink);
    Consumer<Fragment> first = origins;
    for (CollectorPrefix prefix : Lists.reverse(prefixes)) {
      first = prefix.remover(first);
    }
    container.read(text, new PartialLines(first));
    origins.end();
  }

  private static List<Fragment> fragments(Container container, String head) throws IOException {
    List<Fragment> fragments = new ArrayList<>();
    container.read(LogText.of(head), fragments::add);
    return fragments;
  }

  private static void addCandidates(
      Container container,
      List<CollectorPrefix> prefixes,
      List<Fragment> pieces,
      List<LogFormat> formats,
      List<Candidate> candidates) {
    List<Fragment> head = new ArrayList<>();
    pieces.forEach(new PartialLines(head::add));
    String text = head.stream().map(fragment -> fragment.line().text()).collect(joining("\n"));
    for (LogFormat format : formats) {
      Matcher sign = format.sign().matcher(text);
      LogLayout layout = new LogLayout(container, prefixes, format);
      if ((layout.isPlain() || format instanceof LogFormat.OfLines) && sign.find()) {
        candidates.add(new Candidate(layout, text.length(), sign.start()));
      }
    }
    for (CollectorPrefix prefix : CollectorPrefix.values()) {
      if (prefixes.size() < MOST_PREFIXES && prefix.isIn(head)) {
        List<Fragment> inner = new ArrayList<>();
        head.forEach(prefix.remover(inner::add));
        List<CollectorPrefix> more = new ArrayList<>(prefixes);
        more.add(prefix);
        addCandidates(container, more, inner, formats, candidates);
      }
    }
  }

  /** Counts what a layout finds out: statements, and their sessions, times and users. */
  private static final class Score implements LogSink {
    private long points;

    @Override
    public void statement(Entry entry) {
      points +=
          1
              + (entry.client().session().isEmpty() ? 0 : 1)
              + (entry.client().user().isEmpty() ? 0 : 1)
              + (entry.millis() == Timestamps.UNKNOWN ? 0 : 1);
    }

    @Override
    public void failed(String session) {}

    @Override
    public void disconnected(String session) {}

    @Override
    public void lost(Line line) {}

    @Override
    public void sampled() {}
  }
}
