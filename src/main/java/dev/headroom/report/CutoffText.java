package dev.headroom.report;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.Contrast;
import dev.headroom.analysis.Ratio;
import dev.headroom.analysis.TimesToday;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.text.Figures;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cutoffs and their differences in words. */
final class CutoffText {
  private CutoffText() {}

  static String brief(Cutoff cutoff) {
    return switch (cutoff.outcome()) {
      case FOUND -> cutoff.sharp() ? count(cutoff.load()) : interval(cutoff);
      case ABOVE_RANGE -> "at least " + count(cutoff.low());
      case BELOW_RANGE ->
          (cutoff.by() == LoadUnit.USERS ? "fewer than " : "below ") + count(cutoff.high());
      case INCONCLUSIVE -> "no answer";
    };
  }

  static String interval(Cutoff cutoff) {
    return count(cutoff.low()) + " to " + count(cutoff.high());
  }

  static String count(@Nullable Double load) {
    return load == null ? Columns.UNKNOWN : Figures.load(load);
  }

  static String inFull(BackendResult backend) {
    Cutoff cutoff = backend.cutoff();
    String unit = cutoff.by().symbol();
    String low = count(cutoff.low());
    String high = count(cutoff.high());
    String repeats =
        backend.runs().stream().map(run -> count(run.cutoff().load())).collect(Figures.listing());
    return switch (cutoff.outcome()) {
      case FOUND ->
          "%s %s (between %s and %s)".formatted(count(cutoff.load()), unit, low, high)
              + (backend.runs().size() == 1 ? "" : ", from repeats of " + repeats);
      case ABOVE_RANGE ->
          "at least %s %s; %s the limit"
              .formatted(
                  low, unit, backend.held() ? "the hold stayed under" : "no larger step was over");
      case BELOW_RANGE ->
          "below %s %s; %s the limit"
              .formatted(high, unit, backend.held() ? "the hold stayed over" : "no step was under");
      case INCONCLUSIVE ->
          "inconclusive: "
              + cutoff.reason()
              + (cutoff.low() == null ? "" : "; under the limit at " + low + " " + unit)
              + (cutoff.high() == null ? "" : "; over the limit at " + high + " " + unit);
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

  /**
   * Such as " (7 to 17%)" after a change, or " (-3% to +5%)" where none was shown. Empty if it was
   * not tested.
   */
  static String range(Contrast contrast) {
    Ratio ratio = contrast.tested();
    if (ratio == null) {
      return "";
    }
    long low = (long) Math.floor(100 * (ratio.low() - 1));
    long high = (long) Math.ceil(100 * (ratio.high() - 1));
    return contrast.differs()
        ? " (%s to %s%%)"
            .formatted(
                Figures.count(contrast.better() ? low : -high),
                Figures.count(contrast.better() ? high : -low))
        : " (%s%% to +%s%%)".formatted(low, Figures.count(high));
  }

  /** Such as "12% more (7 to 17%)", or "no difference shown (-3% to +5%)". */
  static String outcome(Contrast contrast) {
    return (contrast.differs() ? change(contrast) : difference(contrast)) + range(contrast);
  }

  /** A clause to follow a difference that was not shown. */
  static String toSettle(Contrast contrast) {
    Ratio ratio = contrast.tested();
    if (ratio == null || contrast.differs()) {
      return "";
    }
    return ratio.moreMeasuring().stream()
        .mapToObj("; about %s times the repeats would settle it"::formatted)
        .findFirst()
        .orElse("; they are too close for more measuring to help");
  }

  /** Such as "14,000 against 10,000". */
  static String both(Contrast contrast) {
    return brief(contrast.other()) + " against " + brief(contrast.base());
  }

  /** Such as "3.4 times today's peak (3.1 to 3.7)". */
  static String timesToday(TimesToday today, boolean sharp, String ofWhat) {
    Optional<String> low =
        Optional.ofNullable(today.low()).map(times -> Figures.times(times, RoundingMode.FLOOR));
    Optional<String> high =
        Optional.ofNullable(today.high()).map(times -> Figures.times(times, RoundingMode.CEILING));
    if (low.isEmpty() || high.isEmpty()) {
      return low.map(least -> "at least " + least)
              .orElseGet(() -> "less than " + high.orElseThrow())
          + ofWhat;
    }
    String interval = low.get() + " to " + high.get();
    return sharp
        ? Figures.times(requireNonNull(today.times()), RoundingMode.HALF_UP)
            + ofWhat
            + " ("
            + interval
            + ")"
        : interval + ofWhat;
  }

  /** A column's title. */
  static String title(LoadUnit by) {
    return by == LoadUnit.USERS ? "Users" : "Rate";
  }
}
