package dev.headroom.statementlog.collector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.statementlog.Integrity;
import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LineReader;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.Timestamps;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Joins the parts that one process gave to syslog, and notices missing ones. Not thread-safe. */
final class SyslogParts implements LineReader {
  /** The numbers of a message and of its part. */
  private static final Pattern NUMBERS = Pattern.compile("\\[(\\d{1,18}+)-(\\d{1,9}+)](?: |$)");

  /** PostgreSQL splits a line before it passes so many bytes, but not inside a character. */
  private static final int LONGEST_PART = 900;

  private static final int LONGEST_CHARACTER = 4;

  /** The parts of one message are never this far apart. */
  private static final long QUIET_MILLIS = 2_000;

  private final LineReader reader;
  private final Pattern sign;

  /** The latest line, which the next part may go on with. */
  private @Nullable Line open;

  private String lastPart = "";
  private long millis = Timestamps.UNKNOWN;
  private long message = -1;
  private int part;

  /** {@code sign} finds the start of an entry. */
  SyslogParts(LineReader reader, Pattern sign) {
    this.reader = reader;
    this.sign = sign;
  }

  @Override
  public void add(Line received) {
    Line line = received;
    Matcher numbers = NUMBERS.matcher(line.text());
    if (numbers.lookingAt()) {
      count(Long.parseLong(numbers.group(1)), Integer.parseInt(numbers.group(2)), received);
      Line.Origin of = line.origin();
      Line.Origin numbered = new Line.Origin(of.service(), of.stream(), of.process(), true);
      line = line.with(line.text().substring(numbers.end())).from(numbered, line.millis());
    }
    if (open == null || part == 1 || !continuesLine(line.text())) {
      flush();
      open = line;
    } else if (open.text().length() > LogText.LONGEST) {
      end(Integrity.CUT, received);
    } else if (line.hasIndent() && open.text().contains("--")) {
      // A line end here would end a comment, and a split would not.
      end(Integrity.INTERRUPTED, received);
    } else {
      open = open.with(open.text() + line.text());
    }
    lastPart = line.text();
    millis = line.millis();
  }

  boolean isQuietAt(long now) {
    return millis != Timestamps.UNKNOWN && now >= millis + QUIET_MILLIS;
  }

  /** Lost messages may have taken the last parts of the message before them along. */
  private void count(long nextMessage, int nextPart, Line line) {
    if (nextPart == 1
        ? message >= 0 && nextMessage > message + 1
        : nextMessage != message || nextPart != part + 1) {
      end(Integrity.INTERRUPTED, line);
    }
    message = nextMessage;
    part = nextPart;
  }

  /** A line is split before the word that does not fit, or inside a word that fills a part. */
  private boolean continuesLine(String text) {
    if (text.isEmpty() || LONGEST_CHARACTER * (lastPart.length() + text.length()) < LONGEST_PART) {
      return false;
    }
    int room = LONGEST_PART - bytes(lastPart);
    if (room < 0) {
      return false;
    }
    if (!Character.isWhitespace(text.charAt(0))) {
      return room < LONGEST_CHARACTER && !StringUtils.containsWhitespace(lastPart.substring(1));
    }
    return room <= LONGEST_CHARACTER + bytes(StringUtils.substringBefore(text.substring(1), ' '))
        && !sign.matcher(StringUtils.substringBefore(text, '\'')).find();
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  @Override
  public void end(Integrity integrity, Line cause) {
    flush();
    reader.end(integrity, cause);
  }

  @Override
  public int held() {
    return (open == null ? 0 : open.text().length()) + reader.held();
  }

  private void flush() {
    if (open != null) {
      open.forEachLine(reader::add);
      open = null;
    }
  }
}
