package dev.headroom.report;

import static dev.headroom.Fuzz.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.Fuzz;
import dev.headroom.analysis.gate.Comparison;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.report.text.GateText;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every bound that a report states must be true of any cutoffs inside the intervals. */
class BoundsTest {
  private static final String FIGURE = "\\$?([\\d,]+(?:\\.\\d+)?)";
  private static final double TINY = 1e-9;

  private final Set<String> kindsSeen = new TreeSet<>();

  @Test
  void noBoundIsFalse() {
    Fuzz.seeds(1_000).forEach(this::check);

    assertThat(kindsSeen)
        .containsExactlyInAnyOrder(
            "more", "fewer", "ratio at least", "ratio at most", "per watt", "per user");
  }

  private void check(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double watts = random.nextDouble(5, 900);
    double price = random.nextDouble(100, 90_000);
    BackendResult base = Samples.backend("base", cutoff(random));
    BackendResult other =
        Samples.with(Samples.backend("other", cutoff(random)), Samples.given(watts, price));
    String report = Document.of(SavedResult.of(Samples.result(base, other))).markdown();
    Comparison comparison =
        Comparison.of(SavedResult.of(Samples.result(base)), SavedResult.of(Samples.result(other)));
    String compared =
        (new ComparisonReport(comparison).terminal()
                + GateText.terminal(comparison.gates(Optional.of(0.05), Gate.Proof.USUAL)))
            .replaceAll("\\s+", " ");

    // Each claim is monotonic in both cutoffs, so the ends are the hardest truths.
    for (double was : ends(base.cutoff())) {
      for (double is : ends(other.cutoff())) {
        String where = "seed %s, with %s against %s".formatted(seed, is, was);
        for (String text : List.of(compared, cell(report, "Against the first row"))) {
          atLeast(
              "more",
              where,
              text,
              "at least " + FIGURE + "% (?:more|better)",
              100 * (is / was - 1));
          atLeast(
              "fewer",
              where,
              text,
              "at least " + FIGURE + "% (?:fewer|worse)",
              100 * (1 - is / was));
        }
        atLeast(
            "more",
            where,
            report,
            "other serves at least " + FIGURE + "% more",
            100 * (is / was - 1));
        atLeast(
            "more",
            where,
            report,
            "base serves at least " + FIGURE + "% more",
            100 * (was / is - 1));
        atLeast(
            "ratio at least", where, cell(report, "Cutoff ratio"), "at least " + FIGURE, is / was);
        atMost("ratio at most", where, cell(report, "Cutoff ratio"), "at most " + FIGURE, is / was);
        atLeast(
            "per watt", where, cell(report, "Users per watt"), "at least " + FIGURE, is / watts);
        atMost("per user", where, cell(report, "Price per user"), "at most " + FIGURE, price / is);
      }
    }
  }

  private static Cutoff cutoff(SplittableRandom random) {
    int users = (int) Math.exp(random.nextDouble(3, 9));
    double spread = pick(List.of(0.01, 0.15, 0.6), random);
    return pick(
        List.of(
            Cutoff.atLeast(ClosedLoop.USERS, users),
            Cutoff.below(ClosedLoop.USERS, users),
            Cutoff.found(
                ClosedLoop.USERS,
                users,
                (int) (users * (1 - random.nextDouble(spread))),
                1 + (int) (users * (1 + random.nextDouble(spread))))),
        random);
  }

  private static List<Double> ends(Cutoff cutoff) {
    return List.of(
        cutoff.low() == null ? 0.001 : cutoff.low(), cutoff.high() == null ? 1e9 : cutoff.high());
  }

  /** The other backend's, under a heading of one of the tables. */
  private static String cell(String markdown, String heading) {
    List<List<String>> rows =
        markdown
            .lines()
            .map(
                line ->
                    Stream.of(line.replace("\\", "").split("\\|", -1)).map(String::strip).toList())
            .dropWhile(cells -> !cells.contains(heading))
            .toList();
    return rows.stream()
        .filter(cells -> cells.contains("other"))
        .findFirst()
        .map(cells -> cells.get(rows.get(0).indexOf(heading)))
        .orElse("");
  }

  private void atLeast(String kind, String where, String text, String pattern, double truth) {
    stated(kind, text, pattern)
        .forEach(
            bound -> assertThat(bound).as("%s: %s", where, text).isLessThanOrEqualTo(truth + TINY));
  }

  private void atMost(String kind, String where, String text, String pattern, double truth) {
    stated(kind, text, pattern)
        .forEach(
            bound ->
                assertThat(bound).as("%s: %s", where, text).isGreaterThanOrEqualTo(truth - TINY));
  }

  private List<Double> stated(String kind, String text, String pattern) {
    List<Double> bounds =
        Pattern.compile(pattern)
            .matcher(text)
            .results()
            .map(match -> Double.valueOf(match.group(1).replace(",", "")))
            .toList();
    if (!bounds.isEmpty()) {
      kindsSeen.add(kind);
    }
    return bounds;
  }
}
