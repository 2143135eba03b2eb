package dev.headroom.log;

import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One line as the server wrote it, with what a collector added.
 *
 * @param number in the file, from 1
 * @param millis the collector's time, or {@link Timestamps#UNKNOWN}
 */
public record Line(String text, long number, long millis, Origin origin) {
  /**
   * Who wrote a line. What the collector does not tell is empty.
   *
   * @param service a container, or a host and its program
   * @param stream such as stderr
   * @param numbered whether the process numbers its own messages, and so is not a relay for others
   */
  public record Origin(String service, String stream, String process, boolean numbered) {
    public static final Origin UNKNOWN = new Origin("", "", "", false);
  }

  private static final int LONGEST_SHOWN = 120;
  private static final Pattern FROM_QUOTE = Pattern.compile("(?s)['\"`$].*");
  private static final Pattern MAY_BE_VALUE = Pattern.compile("[^ \t\\[\\](){}<>:|,=.#;/-]++");
  private static final Set<String> KEYWORDS =
      Set.of(
          ("select insert update delete into values set from where and or join on order group by"
                  + " limit log statement query event suppressed messages truncated stdout stderr")
              .split(" "));

  public Line(String text, long number) {
    this(text, number, Timestamps.UNKNOWN, Origin.UNKNOWN);
  }

  public boolean isIndented() {
    return text.startsWith(" ") || text.startsWith("\t");
  }

  /** A collector may keep several lines together. */
  public void forEachLine(Consumer<Line> action) {
    if (text.indexOf('\n') < 0) {
      action.accept(this);
    } else {
      text.lines().forEach(line -> action.accept(with(line)));
    }
  }

  public Line with(String otherText) {
    return new Line(otherText, number, millis, origin);
  }

  /**
   * Its form alone: 0 for each number, x for each word but a keyword, and nothing after a quote.
   */
  public String masked() {
    String start = StringUtils.left(text, 10 * LONGEST_SHOWN).lines().findFirst().orElse("");
    Matcher quote = FROM_QUOTE.matcher(start);
    boolean quoted = quote.find();
    String masked =
        MAY_BE_VALUE
            .matcher(quoted ? start.substring(0, quote.start()) : start)
            .replaceAll(
                word ->
                    KEYWORDS.contains(word.group().toLowerCase(Locale.ROOT))
                        ? word.group()
                        : StringUtils.isNumeric(word.group()) ? "0" : "x");
    return StringUtils.abbreviate(
        masked.replace("\t", "\\t") + (quoted ? "'..." : ""), LONGEST_SHOWN);
  }
}
