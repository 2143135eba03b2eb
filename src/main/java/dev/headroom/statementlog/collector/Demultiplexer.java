package dev.headroom.statementlog.collector;

import static java.util.Objects.requireNonNull;

import dev.headroom.statementlog.Integrity;
import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LineReader;
import dev.headroom.statementlog.LogEvent;
import dev.headroom.statementlog.LogFormat;
import dev.headroom.statementlog.Recent;
import dev.headroom.statementlog.Timestamps;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives each origin a reader of its own, so that a line is never joined to a statement of another
 * process or container. Not thread-safe.
 */
final class Demultiplexer implements Consumer<Line> {
  private static final int MOST_ORIGINS = 5_000;
  private static final int MOST_HELD = 16_000_000;

  /** journald and rsyslog say this in their own name, after they dropped the lines of others. */
  private static final Pattern DROPPED =
      Pattern.compile("Suppressed \\d++ messages|im(?:uxsock|journal).*messages.*rate-limiting");

  /** What a collector writes in place of a line. */
  private static final Pattern REPLACED =
      Pattern.compile("(?:last )?message repeated \\d++ times|\\[[\\d.]++[BKM] blob data]");

  private final LogFormat format;
  private final LogEvent.Sink sink;
  private final Map<Line.Origin, LineReader> readers = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, Long> latestOfService = Recent.map(MOST_ORIGINS);
  private Line last = new Line("", 0);
  private @Nullable LineReader current;
  private long held;

  Demultiplexer(LogFormat format, LogEvent.Sink sink) {
    this.format = format;
    this.sink = sink;
  }

  @Override
  public void accept(Line line) {
    if (line.kind() == Line.Kind.TOO_LONG) {
      endAll(Integrity.CUT, line);
    } else if (line.kind() == Line.Kind.UNREADABLE) {
      lost(line);
    } else if (says(DROPPED, line)) {
      lost(line);
      sink.accept("", new LogEvent.Sampled());
    } else {
      LineReader reader = readerOf(line);
      held -= reader.held();
      if (says(REPLACED, line)) {
        reader.end(Integrity.INTERRUPTED, line);
      } else if (line.kind() == Line.Kind.UNTERMINATED) {
        addUnterminated(line, reader);
      } else {
        add(line, reader);
      }
      held += reader.held();
      while (readers.size() > MOST_ORIGINS || held > MOST_HELD) {
        retireEldest();
      }
    }
  }

  /** Ends the open entries, at the end of a file. */
  void end() {
    while (!readers.isEmpty()) {
      retireEldest();
    }
  }

  private static boolean says(Pattern mark, Line line) {
    // Most lines start with a digit or a tab, and need no pattern.
    return !line.text().isEmpty()
        && line.text().charAt(0) >= 'S'
        && mark.matcher(line.text()).lookingAt();
  }

  private static void add(Line line, LineReader reader) {
    if (reader instanceof SyslogParts) {
      reader.add(line);
    } else {
      line.forEachLine(reader::add);
    }
  }

  private static void addUnterminated(Line line, LineReader reader) {
    if (line.text().endsWith(";")) {
      add(line, reader);
      reader.end(Integrity.UNPROVEN, line);
    } else {
      // Too little may be left of the line to tell whether it starts an entry.
      reader.end(Integrity.UNPROVEN, line);
      add(line, reader);
      reader.end(Integrity.CUT, line);
    }
  }

  private LineReader readerOf(Line line) {
    Line.Origin origin = line.origin();
    if (current == null || !origin.equals(last.origin())) {
      current = readers.computeIfAbsent(origin, this::newReader);
    }
    if (!origin.process().isEmpty()) {
      latestOfService.put(origin.service(), line.millis());
    }
    last = line;
    return current;
  }

  private LineReader newReader(Line.Origin origin) {
    LineReader reader = format.reader().apply(event -> sink.accept(origin.service(), event));
    return origin.process().isEmpty() ? reader : new SyslogParts(reader, format.sign());
  }

  private void lost(Line line) {
    // Lines before a file's first entry take nothing from it, and a run of lines is one place.
    if (current != null) {
      current = null;
      endAll(Integrity.INTERRUPTED, line);
      sink.accept("", new LogEvent.Lost(line));
    }
  }

  private void endAll(Integrity integrity, Line cause) {
    readers.values().forEach(reader -> reader.end(integrity, cause));
    held = 0;
  }

  /** A process's last message is whole if the log of its server went on well after it. */
  private void retireEldest() {
    Line.Origin origin = readers.keySet().iterator().next();
    LineReader reader = requireNonNull(readers.remove(origin));
    held -= reader.held();
    current = reader.equals(current) ? null : current;
    long latest = latestOfService.getOrDefault(origin.service(), Timestamps.UNKNOWN);
    boolean quiet = reader instanceof SyslogParts process && process.isQuietAt(latest);
    reader.end(quiet ? Integrity.WHOLE : Integrity.UNPROVEN, last);
  }
}
