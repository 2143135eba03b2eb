package dev.headroom.report.section;

import static dev.headroom.result.Samples.backend;
import static dev.headroom.result.Samples.given;
import static dev.headroom.result.Samples.held;
import static dev.headroom.result.Samples.setup;
import static dev.headroom.result.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.response.ResponseCurve;
import dev.headroom.report.Document;
import dev.headroom.report.LongNames;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Run;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GuidanceTest {
  private static Document report(BackendResult... backends) {
    return Document.of(SavedResult.of(Samples.result(backends)));
  }

  @Test
  void theExampleStudyEndsInFifteenLinesAndFitsAComment() {
    Document study =
        Document.of(SavedResult.of(ResultFolder.read(Path.of("results", "throttled"))));
    String end = study.terminal().substring(study.terminal().indexOf("iops-3000 serves")).strip();
    assertThat(end.lines()).hasSizeLessThanOrEqualTo(15);
    assertThat(end.replaceAll("\\s+", " "))
        .contains(
            "Trust is medium",
            "within 7%",
            "at least 17m",
            "94% of the busy sessions waited for data reads at 7.30 ms each");
    assertThat(study.markdown())
        .hasSizeLessThan(20_000)
        .contains("<details><summary>The hold</summary>");
  }

  @Test
  void eachLevelOfTrustHasItsCause() {
    BackendResult plain = backend("a", "1000");
    assertThat(report(plain).markdown()).contains("Trust is medium", "Without a hold");
    assertThat(report(backend("a", ">1000")).markdown())
        .contains(
            "known only by its bounds",
            "Try higher loads. a was still under the limit at 1,000 users.");
    assertThat(report(with(plain, setup(Map.of(), new Run.Sizes(900, 2_000_000_000)))).markdown())
        .contains("for this server as a whole")
        .doesNotContain("Do what each message says");
    assertThat(report(with(plain, setup(Map.of("fsync", "off"), null))).markdown())
        .contains("Trust is low", "Do what each message says")
        .doesNotContain("known to within");
    assertThat(report(backend("a", "?")).markdown()).contains("Trust is low");
  }

  @Test
  void oneKindOfCautionIsToldOnceAndNoneIsLost() {
    String text =
        report(
                with(backend("a", "1000"), setup(Map.of(), new Run.Sizes(900, 2_000_000_000))),
                with(backend("b", "2000"), setup(Map.of(), new Run.Sizes(900, 3_000_000_000L))))
            .markdown();
    assertThat(text.substring(0, text.indexOf("<details>")))
        .contains("2 findings of this kind")
        .doesNotContain("3.00 GB");
    assertThat(text).contains("b: the data (900 B) fits in the server's memory (3.00 GB)");
  }

  @Test
  void backendsThatCannotBeToldApartAreMeasuredAgainOrChosenByPrice() {
    BackendResult a = held("a", 0.03, 10_000);
    BackendResult b = held("b", 0.03, 10_300);
    assertThat(report(a, b).markdown()).contains("To tell b from a, run about 4 times the repeats");
    assertThat(report(with(a, given(null, 500.0)), with(b, given(null, 900.0))).markdown())
        .contains("Consider a. It costs \\$500 against \\$900 for b, with no difference shown");
    assertThat(
            report(with(a, given(null, 500.0)), with(held("b", 0.03, 12_000), given(null, 900.0)))
                .markdown())
        .doesNotContain("Consider", "To tell");
  }

  @Test
  void theCurveNeverFallsAndGoesThroughAHeldCutoffInsideItsBand() {
    BackendResult backend = held("a", 0.05, 1000);
    for (int[] step :
        new int[][] {{200, 10}, {400, 40}, {600, 20}, {900, 1500}, {1200, 300}, {1500, 4000}}) {
      backend = backend.withStep(Samples.step(step[0], step[1]).build());
    }
    ResponseCurve curve =
        ResponseCurve.of(Study.of(List.of(SavedResult.of(Samples.result(backend)))).baseline(), 0);

    assertThat(curve.middle())
        .extracting(ResponseCurve.Point::load, ResponseCurve.Point::ms)
        .containsExactly(
            tuple(200.0, 10.0), tuple(500.0, 30.0), tuple(1000.0, 1000.0), tuple(1500.0, 4000.0));
    assertThat(curve.upper()).contains(new ResponseCurve.Point(952, 1000));
    assertThat(curve.lower()).contains(new ResponseCurve.Point(1050, 1000));
  }

  @Test
  void aDrillSaysHowSureItIsAndWhatToTry() {
    assertThat(Document.of(LongNames.drill()).markdown())
        .containsSubsequence(
            "Each time is from one try", "Commits were lost", "For a shorter outage")
        .doesNotContain("fell behind");
  }
}
