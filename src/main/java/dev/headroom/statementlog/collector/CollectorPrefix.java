package dev.headroom.statementlog.collector;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.Recent;
import dev.headroom.statementlog.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a collector puts before the server's lines. */
enum CollectorPrefix {
  /** {@code 2026-03-04T10:00:00.1Z stderr F }, in Kubernetes' files. */
  CRI(Forms.ISO + " (?<stream>std(?:out|err)) (?:F|(?<partial>P))(?: |$)"),

  /** {@code db-1 | }, perhaps in colour. */
  COMPOSE("(?:\\[[\\d;]++m)?(?<service>\\w[\\w.@-]*+) ++\\|(?:\\[0m)?(?: |$)(?:\\[0m)?"),

  /** {@code [pod/db-0/db] }, from {@code kubectl logs --prefix}. */
  POD("\\[(?<service>pod/[^] ]++)](?: |$)"),

  /** {@code Mar 4 10:00:00 host program[501]: }, from syslog, journalctl and Heroku. */
  SYSLOG(
      "(?:<\\d++>)?(?:"
          + (Forms.ISO + "|" + Forms.MONTH_AND_DAY + "|" + Forms.OF_JOURNAL)
          + ") (?<service>(?:\\S++ )??[^\\s\\[:]++)(?:\\[(?:\\w++\\.)?(?<process>\\d++)]:?|:)(?: |$)"
          + "(?:\\[[A-Z_]++] (?=\\[\\d))?"),

  /** {@code <134>1 2026-03-04T10:00:00Z host program 501 - - }. */
  RFC_5424(
      "<\\d++>1 "
          + Forms.ISO
          + " (?<service>\\S++ \\S++) (?<process>\\S++) \\S++ (?:-|(?:\\[[^]]*+])++)(?: |$)(?: (?=\\[\\d))?"),

  /** Any other template of syslog, if it names the process just before a message's number. */
  NUMBERED("[^'\"]{0,200}?(?<service>[\\w.-]++)\\[(?<process>\\d++)]:? (?=\\[\\d++-\\d++](?: |$))"),

  /** A time from {@code --timestamps} or {@code ts}. CloudWatch gives one to each entry. */
  TIME("(?:" + Forms.ISO + "|" + Forms.MONTH_AND_DAY + ")(?: |$)");

  private static final class Forms {
    static final String MONTH_AND_DAY = "\\p{L}{3,4}\\.? ++\\d\\d? [\\d:.]{8,}+";
    static final String OF_JOURNAL =
        "\\p{L}{3} \\d{4}-\\d\\d-\\d\\d [\\d:]{8} \\S++|\\d{10}\\.\\d{6}|\\[ *+\\d++\\.\\d{6}[^]]*+]";
    static final String ISO = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,}+(?:Z|[+-]\\d\\d:?\\d\\d)?";
  }

  private final Pattern pattern;

  CollectorPrefix(String pattern) {
    this.pattern = Pattern.compile(pattern);
  }

  /** Whether enough lines of a file's start have this prefix. */
  boolean isIn(List<Line> head) {
    // Numbered parts that interleave look like whole messages, however much else the file has.
    return shareOfLines(pattern, head) > (this == NUMBERED ? 0 : this == TIME ? 0.02 : 0.1);
  }

  /** The share that start with a pattern, of the first lines that are not indented. */
  static double shareOfLines(Pattern start, List<Line> head) {
    return head.stream()
        .filter(line -> !line.text().isEmpty() && !line.hasIndent())
        .limit(500)
        .mapToInt(line -> start.matcher(line.text()).lookingAt() ? 1 : 0)
        .average()
        .orElse(0);
  }

  /** Passes lines on without this prefix. */
  Consumer<Line> remover(Consumer<Line> next) {
    return new Remover(this, new PartialLines(next));
  }

  private static final class Remover implements Consumer<Line> {
    private static final String[] ESCAPES = {"#011", "^I", "#012", "#015"};
    private static final String[] ESCAPED = {"\t", "\t", "\n", ""};

    private final CollectorPrefix prefix;
    private final Consumer<Line> next;
    private final Matcher found;

    /** The pattern in pieces, among which are the names of its groups. */
    private final List<String> groups;

    private final Timestamps times = new Timestamps();

    /** The origins, as an outer collector names them, whose lines have this prefix. */
    private final Map<Line.Origin, Boolean> prefixed = Recent.map(Recent.SESSIONS);

    private Line last = new Line("", 0);
    private int lastLength;

    Remover(CollectorPrefix prefix, Consumer<Line> next) {
      this.prefix = prefix;
      this.next = next;
      this.found = prefix.pattern.matcher("");
      this.groups = List.of(prefix.pattern.pattern().split("[<>]"));
    }

    @Override
    public void accept(Line line) {
      String text = line.text();
      if (line.hasText() && found.reset(text).lookingAt()) {
        next.accept(withoutPrefix(line));
      } else if (!line.hasText()
          || prefix == TIME
          || !(line.origin().equals(Line.Origin.UNKNOWN) || prefixed.containsKey(line.origin()))) {
        next.accept(line);
      } else if (text.isEmpty() || line.hasIndent()) {
        // journalctl puts as many spaces before the later lines of one message.
        int indent = text.startsWith(" ".repeat(lastLength)) ? lastLength : 0;
        next.accept(line.with(text.substring(indent)).from(last.origin(), last.millis()));
      } else if (line.kind() != Line.Kind.UNTERMINATED) {
        next.accept(line.with(Line.Kind.UNREADABLE));
      }
    }

    private Line withoutPrefix(Line line) {
      Line.Origin outer = line.origin();
      prefixed.put(outer, true);
      lastLength = found.end();
      String text = line.text().substring(lastLength);
      long millis = times.find(line.text(), lastLength);
      last =
          new Line(
              groups.contains("process") ? StringUtils.replaceEach(text, ESCAPES, ESCAPED) : text,
              line.number(),
              millis == Timestamps.UNKNOWN ? line.millis() : millis,
              new Line.Origin(
                  outer.service() + group("service"),
                  outer.stream() + group("stream"),
                  StringUtils.defaultIfEmpty(group("process"), outer.process()),
                  false),
              group("partial").isEmpty() ? line.kind() : Line.Kind.PARTIAL);
      return last;
    }

    private String group(String name) {
      return groups.contains(name) ? requireNonNullElse(found.group(name), "") : "";
    }
  }
}
