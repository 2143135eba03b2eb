package dev.headroom.search.steps;

import com.google.common.collect.Lists;
import dev.headroom.result.step.Step;
import dev.headroom.stats.Failure;
import dev.headroom.stats.MeasuredSecond;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of one backend has measured so far, in order.
 *
 * @param windows of the hold
 * @param seconds by their number: those of the hold and of brief steps, with warm-ups and drains
 */
public record History(
    List<Step> steps, List<Step> windows, NavigableMap<Long, MeasuredSecond> seconds) {
  public static History empty() {
    return new History(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
  }

  /** There must be one. */
  public static <T> T last(List<T> inOrder) {
    return inOrder.get(inOrder.size() - 1);
  }

  /** The steps and the windows, in the order of time. */
  public List<Step> all() {
    return Stream.concat(steps.stream(), windows.stream())
        .sorted(Comparator.comparingLong(Step::firstSecond))
        .toList();
  }

  /** The steps before the hold. */
  public List<Step> opening() {
    return steps.stream().filter(step -> !isInHold(step)).toList();
  }

  /** The steps that broke into the hold, to test for a collapse. */
  public List<Step> controls() {
    return steps.stream().filter(this::isInHold).toList();
  }

  /** Whether a step or a window came when the hold had begun. */
  public boolean isInHold(Step step) {
    return !windows.isEmpty() && step.firstSecond() >= windows.get(0).firstSecond();
  }

  public List<Step> validWindows() {
    return windows.stream().filter(Step::isValid).toList();
  }

  /** The seconds of some windows, as far as they are known. */
  public List<MeasuredSecond> secondsOf(List<Step> some) {
    return some.stream()
        .flatMap(
            window -> seconds.subMap(window.firstSecond(), window.endSecond()).values().stream())
        .filter(second -> second.load() > 0)
        .toList();
  }

  /** The error of the hold's last window that had one. */
  public @Nullable Failure lastError() {
    return Lists.reverse(windows).stream()
        .filter(window -> window.counts().failures().hits() > 0)
        .findFirst()
        .map(Step::mainError)
        .orElse(null);
  }

  public Duration held() {
    return Duration.ofSeconds((long) windows.stream().mapToDouble(Step::seconds).sum());
  }

  public Duration elapsed() {
    return Duration.ofSeconds(
        all().stream().mapToLong(step -> step.period().elapsedSeconds()).sum());
  }

  /** A step that lost an agent is as if it had not been, so the same one is chosen again. */
  public History withAllAgents() {
    Predicate<Step> whole = step -> !step.audit().lostAnAgent();
    return new History(
        steps.stream().filter(whole).toList(), windows.stream().filter(whole).toList(), seconds);
  }
}
