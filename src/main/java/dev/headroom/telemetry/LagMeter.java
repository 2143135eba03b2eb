package dev.headroom.telemetry;

import java.util.ArrayList;
import java.util.List;

/** Tells from log positions how long ago the primary wrote what a replica applies next. Pure. */
final class LagMeter {
  private record Mark(long nanos, long position) {}

  /** The marks from the last that the replica has reached. */
  private final List<Mark> marks = new ArrayList<>();

  void written(long nanos, long position) {
    // A new primary may be behind the old one.
    marks.removeIf(mark -> mark.position() > position);
    marks.add(new Mark(nanos, position));
  }

  /** The lag at the time of the latest mark, in seconds. */
  double lag(long replayed) {
    while (marks.size() > 1 && marks.get(1).position() <= replayed) {
      marks.remove(0);
    }
    if (marks.size() == 1) {
      return 0;
    }
    Mark reached = marks.get(0);
    Mark next = marks.get(1);
    double part =
        replayed <= reached.position()
            ? 0
            : (double) (replayed - reached.position()) / (next.position() - reached.position());
    return (marks.get(marks.size() - 1).nanos()
            - reached.nanos()
            - part * (next.nanos() - reached.nanos()))
        / 1e9;
  }
}
