package dev.headroom.search.hold;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import dev.headroom.stats.Failure;
import dev.headroom.stats.MeasuredSecond;
import dev.headroom.stats.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The times in a hold when the server was down. They say nothing of its speed, so their windows are
 * left out. A stall without an error is slowness, and stays in.
 *
 * @param episodes the windows of each outage, with those in which the server recovered
 * @param ongoing the latest windows, if they have all failed
 */
record Outages(List<List<Step>> episodes, List<Step> ongoing) {
  /** A server that goes down more often is taken to fail under its load. */
  private static final int MOST = 2;

  static Outages in(History history, Question question) {
    List<Step> windows = history.validWindows();
    long recovery = Math.max(1, question.ramp().warmup().least().toSeconds());
    RangeSet<Long> down = TreeRangeSet.create();
    windows.stream()
        .filter(Outages::isDown)
        .forEach(
            window -> down.add(Range.closed(window.firstSecond(), window.endSecond() + recovery)));
    gaps(history.secondsOf(windows))
        .forEach(
            gap -> down.add(Range.closed(gap.lowerEndpoint(), gap.upperEndpoint() + recovery)));
    List<List<Step>> episodes = new ArrayList<>();
    boolean wasDown = false;
    for (Step window : windows) {
      boolean isDown = down.intersects(Range.closedOpen(window.firstSecond(), window.endSecond()));
      if (isDown && !wasDown) {
        episodes.add(new ArrayList<>());
      }
      if (isDown) {
        History.last(episodes).add(window);
      }
      wasDown = isDown;
    }
    return new Outages(
        episodes.size() > MOST ? List.of() : episodes,
        Lists.reverse(Lists.reverse(windows).stream().takeWhile(Outages::isDown).toList()));
  }

  /** Time-outs in a long queue are overload, as long as something gets through. */
  private static boolean isDown(Step window) {
    return window.failing()
        && FailureCheck.mostlyFails(window)
        && (window.isOverBy(Ruling.OverBy.ERRORS) || window.tps() == 0);
  }

  /** The stretches in which nothing succeeded, and errors came that were not there otherwise. */
  private static List<Range<Long>> gaps(List<MeasuredSecond> seconds) {
    Share all = errors(seconds);
    double tps = seconds.stream().mapToLong(MeasuredSecond::completions).average().orElse(0);
    List<Range<Long>> gaps = new ArrayList<>();
    for (int start = 0, end = 1; start < seconds.size(); start = end++) {
      while (end < seconds.size()
          && seconds.get(start).completions() + seconds.get(end).completions() == 0) {
        end++;
      }
      if (seconds.get(start).completions() == 0 && Share.isMissed((end - start) * tps)) {
        // What failed at its start had been due earlier.
        int first = start;
        while (first > 0 && first + seconds.get(first - 1).meanResponse() + 1 >= start) {
          first--;
        }
        Share inside = errors(seconds.subList(first, end));
        Share outside = new Share(all.hits() - inside.hits(), all.chances() - inside.chances());
        if (inside.exceeds(outside.value())) {
          gaps.add(Range.closed(seconds.get(first).number(), seconds.get(end - 1).number()));
        }
      }
    }
    return gaps;
  }

  private static Share errors(List<MeasuredSecond> seconds) {
    return seconds.stream().map(MeasuredSecond::errorShare).reduce(Share.NONE, Share::plus);
  }

  /** The first second of each window that is left out. */
  List<Long> leftOut() {
    return episodes.stream().flatMap(List::stream).map(Step::firstSecond).toList();
  }

  Stream<CutoffFinding> findings() {
    return episodes.stream()
        .map(
            windows ->
                windows.stream()
                    .filter(window -> window.counts().failed() > 0)
                    .findFirst()
                    .orElse(windows.get(0)))
        .map(first -> new CutoffFinding.Outage(first.offered(), cause(first)));
  }

  /** Many time out behind the few whose connections broke, and those few tell why. */
  private static String cause(Step window) {
    Failure main = window.mainError();
    return main.cause() == Failure.Cause.LOAD
        ? window.errors().keySet().stream().reduce("", (commoner, rarer) -> rarer)
        : main.message();
  }
}
