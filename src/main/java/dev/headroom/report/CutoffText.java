package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Contrast;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.text.Figures;
import org.jspecify.annotations.Nullable;

/** Cutoffs and their differences in words. */
final class CutoffText {
  private CutoffText() {}

  static String brief(Cutoff cutoff) {
    return switch (cutoff.outcome()) {
      case FOUND -> cutoff.sharp() ? count(cutoff.users()) : interval(cutoff);
      case ABOVE_RANGE -> "at least " + count(cutoff.low());
      case BELOW_RANGE -> "fewer than " + count(cutoff.high());
      case INCONCLUSIVE -> "no answer";
    };
  }

  static String interval(Cutoff cutoff) {
    return count(cutoff.low()) + " to " + count(cutoff.high());
  }

  static String count(@Nullable Integer users) {
    return users == null ? Columns.UNKNOWN : Figures.count(users);
  }

  static String inFull(BackendResult backend) {
    Cutoff cutoff = backend.cutoff();
    String low = count(cutoff.low());
    String high = count(cutoff.high());
    String repeats =
        backend.runs().stream().map(run -> count(run.cutoff().users())).collect(joining(" and "));
    return switch (cutoff.outcome()) {
      case FOUND ->
          "%s users (between %s and %s)".formatted(count(cutoff.users()), low, high)
              + (backend.runs().size() == 1 ? "" : ", from repeats of " + repeats);
      case ABOVE_RANGE ->
          "at least %s users; %s the limit"
              .formatted(low, backend.held() ? "the hold stayed under" : "no larger step was over");
      case BELOW_RANGE ->
          "below %s users; %s the limit"
              .formatted(high, backend.held() ? "the hold stayed over" : "no step was under");
      case INCONCLUSIVE ->
          "inconclusive: "
              + cutoff.reason()
              + (cutoff.low() == null ? "" : "; under the limit at " + low + " users")
              + (cutoff.high() == null ? "" : "; over the limit at " + high + " users");
    };
  }

  static String difference(Contrast contrast) {
    return switch (contrast.difference()) {
      case BETTER -> "better";
      case WORSE -> "worse";
      case NONE_SHOWN -> "no difference shown";
      case UNKNOWN -> "cannot tell";
    };
  }

  /** Of two that differ: such as "40% more", "at least 12% fewer", or just "more". */
  static String change(Contrast contrast) {
    long percent = contrast.changePercent();
    return (percent == 0
            ? ""
            : (contrast.bothSharp() ? "" : "at least ") + Figures.count(percent) + "% ")
        + (contrast.better() ? "more" : "fewer");
  }

  /** Such as "14,000 against 10,000". */
  static String both(Contrast contrast) {
    return brief(contrast.other()) + " against " + brief(contrast.base());
  }
}
