package dev.headroom.report;

import static dev.headroom.result.Samples.backend;
import static dev.headroom.result.Samples.given;
import static dev.headroom.result.Samples.result;
import static dev.headroom.result.Samples.setup;
import static dev.headroom.result.Samples.step;
import static dev.headroom.result.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.trust.Trust;
import dev.headroom.config.model.Backend;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.section.Guidance;
import dev.headroom.report.section.ResponseSection;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyReportTest {
  @Test
  void aPassAboveTheIntervalIsNotPassedOver() {
    BackendResult steady = Samples.backend("a", "1000");
    assertThat(grave(steady)).isEmpty();
    BackendResult varying = steady.withStep(Samples.step(1200, 200).build());
    assertThat(grave(varying))
        .singleElement()
        .asString()
        .startsWith("a: a window passed with 1,200 users");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "10000     | 14000     | b serves 40% more users than a: 14,000 against 10,000.",
        "14000     | 10000     | a serves 40% more users than b: 14,000 against 10,000.",
        "10000     | 10100     | No difference was shown between b and a: 10,100 against 10,000 users.",
        "10000     | >15000    | b serves at least 48% more users than a: at least 15,000 against 10,000.",
        "<500      | 1000      | b serves at least 98% more users than a: 1,000 against fewer than 500.",
        "1000-2000 | 2000-4000 | b serves more users than a: 2,000 to 4,000 against 1,000 to 2,000.",
        ">1000     | 9000      | No difference was shown between b and a: 9,000 against at least 1,000 users.",
        "10000     | ?         | b: no cutoff was found, so it is in no comparison.",
        "?         | ?         | No cutoff was found. "
      })
  void theFirstSentenceClaimsNoMoreThanWasShown(String a, String b, String sentence) {
    assertThat(markdown(backend("a", a), backend("b", b)).lines().skip(2).findFirst())
        .hasValue(sentence);
  }

  @Test
  void theReferenceStudyComesOutAsPublished() {
    String text =
        markdown(
            with(backend("sas-48", "10000"), given(1224.0, 21000.0)),
            with(backend("ssd-4", "10500"), given(673.0, 10500.0)),
            backend("ssd-8", "14000"));

    assertThat(text)
        .contains(
            "ssd-8 serves 40% more users than sas-48: 14,000 against 10,000.",
            "| ssd-4 | 673 | given | 15.6 | 551 | 4,827 | \\$483 |",
            "| ssd-4 | \\$10,500 | \\$1.00 | 1.05 | 0.50 |",
            "| ssd-8 | - | - | 1.40 | - |");
  }

  @Test
  void powerAndWearAreThoseOfTheHighestPass() {
    BackendResult metered =
        backend(
            "a",
            Cutoff.found(ClosedLoop.USERS, 1000, 990, 1010),
            step(100, 5).watts(300),
            step(990, 700).sessions("LOG=1").watts(400),
            step(1010, 1300).watts(450));

    // 10 MB/s of data is 864 GB a day, and the log adds half as much.
    assertThat(
            markdown(
                with(
                    metered,
                    new Backend.Facts(null, null, null, 864_000_000_000L, 1.2, null, null))))
        .contains(
            "| a | 400 | measured at 990 users | 2.50 |",
            "| a | 864 GB | 1.20 | 990 | 1.00 | 1.50 | only with the log elsewhere |");
  }

  @Test
  void iopsAreGivenForAThousandUsersAndNeverAsZeroWhereUnknown() {
    assertThat(
            markdown(
                backend("a", ">2000"),
                backend("b", Cutoff.atLeast(ClosedLoop.USERS, 2000), step(2000, 5))))
        .contains("| a | 2,000 | 500 | 250 | 50.0 | 800 |", "| b | 2,000 | - | - | - | - |");
  }

  @Test
  void theGainBelowTheKneeIsOverTheLoadsThatBothHad() {
    Cutoff cutoff = Samples.cutoff("10000");

    assertThat(
            markdown(
                backend(
                    "a", cutoff, step(1000, 10), step(2000, 30), step(3000, 90), step(9900, 700)),
                backend("b", cutoff, step(1000, 5), step(2000, 15), step(9900, 100)),
                backend("c", cutoff, step(1000, 10.2)),
                backend("d", cutoff, step(1500, 1))))
        .contains(
            "Over 2 steps from 1,000 to 2,000 users, b answered in 50% less time than a: 10.0 ms against 20.0 ms.",
            "At 1,000 users, no difference was shown between c and a",
            "d and a have no step in common");
  }

  @Test
  void differencesInDurabilityComeFirstAndQualifyTheAnswer() {
    String text =
        markdown(
            with(
                backend("a", "1000"),
                setup(Map.of("fsync", "on", "autovacuum", "on", "jit", "on"), null)),
            with(
                backend("b", "2000"),
                setup(Map.of("fsync", "off", "autovacuum", "off", "jit", "on"), null)));

    assertThat(text)
        .contains(
            "Trust is low",
            "The backends differ in durability (fsync)",
            "b: with fsync = off, a commit does not wait",
            "|\n| fsync | on | off |\n| autovacuum | on | off |\n\n");
  }

  @Test
  void aLaterRepeatsConditionsCountToo() {
    BackendResult once = backend("b", "2000");
    Run first = once.run(1);
    Run second =
        Samples.run(2, first.cutoff(), setup(Map.of("fsync", "off"), null), first.ledger());

    assertThat(
            markdown(
                backend("a", "1000"),
                new BackendResult(
                    "b",
                    once.given(),
                    once.cutoff(),
                    once.steps(),
                    List.of(),
                    List.of(first, second))))
        .contains("| fsync | on | on, then off |", "b: with fsync = off");
  }

  @Test
  void dataThatIsServedFromMemoryIsCalledOut() {
    Cutoff cutoff = Cutoff.atLeast(ClosedLoop.USERS, 2000);

    assertThat(
            markdown(
                with(
                    backend("a", "1000"),
                    setup(Map.of(), new Run.Sizes(900_000_000, 2_000_000_000)))))
        .contains("the data (900 MB) fits in the server's memory (2.00 GB)");
    assertThat(markdown(backend("a", cutoff, step(2000, 5).sessions("LOG=1").reads(2, 5.0))))
        .contains("how little it read");
    assertThat(markdown(backend("a", cutoff, step(2000, 5).sessions("LOG=1").reads(900, 0.008))))
        .contains("whose file cache");
    assertThat(markdown(backend("a", cutoff, step(2000, 5).sessions("LOG=1").reads(900, 0.1))))
        .doesNotContain("fits in");
  }

  @Test
  void separateRunsAreToldApartAndWarnedOfWhereTheirWorkloadsDiffer() {
    SavedResult old =
        new SavedResult(
            "old",
            result(Map.of("tpcc.pacing", "1", "seed", "1"), backend("db", "1000")),
            Map.of());
    SavedResult fresh =
        new SavedResult(
            "new",
            result(Map.of("tpcc.pacing", "2", "seed", "2"), backend("db", "2000")),
            Map.of());

    assertThat(Document.of(old, fresh).markdown())
        .contains(
            "db (new) serves 100% more users than db (old): 2,000 against 1,000.",
            "Trust is low",
            "The workloads differ, so the cutoffs are not of the same work: tpcc.pacing is 1 in old and 2 in new.",
            "measured differently: seed is 1 in old and 2 in new");
  }

  @Test
  void noLineGoesThroughAnInvalidStep() {
    BackendResult backend =
        backend(
            "a",
            Cutoff.atLeast(ClosedLoop.USERS, 300),
            step(100, 5),
            step(100, 9),
            step(200, 500).ruled(Verdict.INVALID, "late"),
            step(300, 8).unsettled());
    Block.Charts charts =
        (Block.Charts)
            Block.group(
                    ResponseSection.response(Study.of(List.of(SavedResult.of(result(backend))))))
                .blocks()
                .get(0);
    Chart.Series series = charts.charts().get(0).series().get(0);

    assertThat(series.line()).containsExactly(List.of(100.0, 7.0), List.of(300.0, 8.0));
    assertThat(series.points())
        .extracting(Chart.Point::look)
        .containsExactly(
            Chart.Look.SOUND, Chart.Look.SOUND, Chart.Look.INVALID, Chart.Look.UNSETTLED);
  }

  @Test
  void aChartWithNothingToShowIsLeftOut() {
    String page =
        Document.of(SavedResult.of(result(with(backend("a", "1000"), given(300.0, null))))).html();

    assertThat(page).contains("Power drawn").doesNotContain("Measured power");
  }

  private static String markdown(BackendResult... backends) {
    return Document.of(SavedResult.of(result(backends))).markdown();
  }

  private static List<String> grave(BackendResult backend) {
    return Trust.of(Study.of(List.of(SavedResult.of(Samples.result(backend))))).grave().stream()
        .map(Guidance::message)
        .toList();
  }
}
