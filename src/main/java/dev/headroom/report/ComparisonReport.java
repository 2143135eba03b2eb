package dev.headroom.report;

import static dev.headroom.report.Block.section;

import dev.headroom.analysis.Comparison;
import dev.headroom.analysis.Contrast;

/** What {@code compare} prints. */
public record ComparisonReport(Comparison comparison) {

  public String terminal() {
    return TextFormat.PLAIN.render(
        section(
            comparison.now().label() + " against " + comparison.base().label(),
            Block.bullets(comparison.pairs().stream().map(ComparisonReport::describe))),
        section("Cautions", CautionText.bullets(Block.Weight.PLAIN, comparison.cautions())));
  }

  static String name(Comparison.Pair pair) {
    return pair.now().name()
        + (pair.now().name().equals(pair.base().name()) ? "" : " against " + pair.base().name());
  }

  private static String describe(Comparison.Pair pair) {
    Contrast contrast = pair.contrast();
    return "%s: %s%s. Now %s; before, %s"
        .formatted(
            name(pair),
            CutoffText.difference(contrast),
            contrast.differs()
                ? ", with " + CutoffText.change(contrast) + " " + contrast.base().by().symbol()
                : "",
            CutoffText.inFull(pair.now()),
            CutoffText.inFull(pair.base()));
  }
}
