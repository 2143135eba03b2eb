package dev.headroom.statementlog.collector;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogText;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Joins the pieces into which a container's runtime splits a long line. A line whose last piece
 * never comes is left out. Not thread-safe.
 */
final class PartialLines implements Consumer<Line> {
  private static final int MOST_OPEN = 16;

  private record Open(Line first, StringBuilder text) {}

  private final Map<Line.Origin, Open> byOrigin = new HashMap<>();
  private final Consumer<Line> next;

  PartialLines(Consumer<Line> next) {
    this.next = next;
  }

  @Override
  public void accept(Line line) {
    boolean partial = line.kind() == Line.Kind.PARTIAL;
    if (!partial && byOrigin.isEmpty()) {
      next.accept(line);
    } else if (!line.hasText() || byOrigin.size() > MOST_OPEN) {
      byOrigin.clear();
      next.accept(line.with(Line.Kind.UNREADABLE));
    } else {
      Open open =
          byOrigin.computeIfAbsent(line.origin(), unseen -> new Open(line, new StringBuilder()));
      boolean fits = open.text().length() <= LogText.LONGEST;
      open.text().append(fits ? line.text() : "");
      if (!partial) {
        byOrigin.remove(line.origin());
        next.accept(
            open.first()
                .with(open.text().toString())
                .with(fits ? line.kind() : Line.Kind.TOO_LONG));
      }
    }
  }
}
