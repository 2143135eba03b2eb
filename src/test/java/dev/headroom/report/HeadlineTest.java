package dev.headroom.report;

import static dev.headroom.result.Samples.backend;
import static dev.headroom.result.Samples.result;
import static dev.headroom.result.Samples.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.compare.Ranking;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.OutcomeFinding;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.analysis.trend.Trend;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.config.model.Plan;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Ledger;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.RunFinding;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Counts;
import dev.headroom.result.step.StatementFigures;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.result.step.TransactionFigures;
import dev.headroom.stats.Failure;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The first screen says what happened, in the terminal, the summary and the page alike. */
class HeadlineTest {
  private static final Map<String, String> SHOP =
      Map.of(
          "custom.transactions.browse.name", "browse",
          "custom.transactions.browse.weight", "499",
          "custom.transactions.checkout.name", "checkout",
          "custom.transactions.checkout.weight", "1");

  @Test
  void theHeadlineAgreesWithTheFiguresTheFindingsAndTheExitCode() {
    Random random = new Random(42);
    Set<Gate.State> seen = new HashSet<>();
    for (int round = 0; round < 300; round++) {
      Result result = generated(random);
      Study study = Study.of(List.of(SavedResult.of(result)));
      Gates gates = Gates.of(result).expecting(Gate.Proof.USUAL);
      Document report = Document.of(SavedResult.of(result));
      List<String> opening = opening(report);
      String first = opening.get(0);
      String answer = opening.get(opening.size() - 1);
      seen.add(gates.state());

      assertThat(opening.size() > 1 || study.ranked().isEmpty())
          .as("%s", opening)
          .isEqualTo(gates.state() != Gate.State.MET);
      assertThat(opening.stream().anyMatch(line -> line.contains("is MISSED")))
          .as("%s", opening)
          .isEqualTo(gates.state() == Gate.State.MISSED);
      assertThat(first.contains("LOST COMMITS"))
          .as(first)
          .isEqualTo(
              study.backends().stream()
                  .anyMatch(each -> each.has(OutcomeFinding.LostCommits.class)));
      Ranking.of(study)
          .ifPresentOrElse(
              ranking -> {
                assertThat(answer)
                    .contains(ranking.best().name(), CutoffText.brief(ranking.best().cutoff()));
                assertThat(answer.matches(".*serves .*more users than.*"))
                    .as(answer)
                    .isEqualTo(
                        ranking.rival().filter(rival -> ranking.lead(rival).higher()).isPresent());
                ranking.alike().forEach(each -> assertThat(answer).contains(each.name()));
                assertThat(oneLine(report.terminal())).containsSubsequence(opening);
                assertThat(
                        report
                            .terminal()
                            .substring(
                                report.terminal().lastIndexOf("\n" + answer.substring(0, 20)))
                            .strip()
                            .lines())
                    .hasSizeLessThanOrEqualTo(20);
              },
              () -> assertThat(answer).startsWith("No cutoff was found"));
      if (round % 10 == 0) {
        assertThat(report.html().replaceAll("<[^>]*>", "").replace("&#34;", "\""))
            .containsSubsequence(opening);
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Gate.State.values());
  }

  private static Result generated(Random random) {
    List<BackendResult> all = new ArrayList<>();
    for (int count = 1 + random.nextInt(4); all.size() < count; ) {
      int load = 1000 + 1000 * random.nextInt(3) + random.nextInt(15);
      String cutoff =
          List.of("%d", "%d", "%d", ">%d", "<%d", "%d-6000", "?").get(random.nextInt(7));
      BackendResult backend = backend("db" + all.size(), cutoff.formatted(load));
      if (random.nextInt(4) == 0) {
        backend = expecting(backend, 1000 * (1 + random.nextInt(3)) - 100);
      }
      if (random.nextInt(12) == 0) {
        backend =
            backend.withRun(
                backend.run(1).withClosedLedger(new Ledger("new-order", 9, 0, 5, 0, 0)));
      }
      all.add(
          random.nextInt(12) == 0
              ? backend.withRun(backend.run(1).ended("the disk is full"))
              : backend);
    }
    return result(all.toArray(BackendResult[]::new));
  }

  @Test
  void aMissedGateComesBeforeTheFigure() {
    assertThat(opening(report(result(expecting(backend("db", "1000"), 2000)))))
        .first()
        .isEqualTo("The gate \"serves 2,000 users\" is MISSED on db.");
  }

  @Test
  void soDoesADrillsGate() {
    Result drill = ResultFolder.read(Path.of("src/test/resources/released/1.1/drill"));
    Map<String, String> settings = new HashMap<>(drill.settings());
    settings.put("drill.recover-within", "0s");

    assertThat(opening(report(with(drill, drill.workload(), drill.limits(), settings))))
        .anyMatch(
            line -> line.startsWith("The gate \"recovers from failover within 0s\" is MISSED"));
  }

  @Test
  void theBestTwoOfThreeAreNotToldApart() {
    assertThat(
            opening(
                report(result(backend("a", "1288"), backend("b", "3800"), backend("c", "3841")))))
        .containsExactly(
            "c serves 198% more users than a: 3,841 against 1,288. b (3,800) cannot be told from c.");
  }

  @Test
  void aWideIntervalIsTheSameAnswerEverywhere() {
    Document report = report(result(backend("db", "1000-2000")));

    assertThat(report.terminal())
        .contains("db: 1,000 to 2,000 users", "db serves 1,000 to 2,000 users")
        .doesNotContain("1,000 users (");
  }

  @Test
  void backendsThatPassEveryListedLoadAreComparedAtTheHighest() {
    Cutoff bound = Cutoff.atLeast(ClosedLoop.USERS, 200);
    Result result =
        result(
            Map.of("ramp.users", "[100, 200]"),
            Samples.variant(
                backend("a", bound, step(100, 200), step(200, 237)), Map.of("connections", "2")),
            Samples.variant(
                backend("b", bound, step(100, 1), step(200, 2)), Map.of("connections", "20")));

    assertThat(report(result).markdown())
        .contains("At 200 users, connections=20 has a 99% shorter mean response time")
        .doesNotContain("no difference shown", "Try higher loads");
  }

  @Test
  void aTypeThatNeverRanComesFirst() {
    assertThat(
            opening(
                report(
                    shop(
                        typed(step(1000, 50), Map.of("browse", worked(100, "select-1"))),
                        ">1000"))))
        .first()
        .asString()
        .startsWith("db: checkout never ran");
  }

  @Test
  void soDoesOneThatNeverWorked() {
    TransactionFigures failing =
        new TransactionFigures(
            0, new Counts(0, 0, 2, 0, 0), null, Failure.ofLoad("no such column"), null, null, null);

    assertThat(
            opening(
                report(
                    shop(
                        typed(
                            step(1000, 50),
                            Map.of("browse", worked(100, "select-1"), "checkout", failing)),
                        ">1000"))))
        .first()
        .asString()
        .startsWith("db: checkout never worked: every call failed (no such column)");
  }

  @Test
  void theSlowStatementIsOneOfTheTypeWhoseLimitBroke() {
    Step over =
        typed(
            step(20, 1400),
            Map.of(
                "browse", worked(900, 112, "select-1"), "checkout", worked(100, 709, "update-1")));
    Result shop = shop(over, "<20");
    Result limited =
        with(
            shop, shop.workload(), List.of(new Limit(Metric.MEAN, List.of("checkout"), 600)), SHOP);

    assertThat(report(limited).markdown())
        .contains(
            "update-1 in checkout (shop.yaml:9, on stock) takes 100% of the time of checkout",
            "Make update-1 in checkout (shop.yaml:9, on stock) faster")
        .doesNotContain("Try lower loads");
  }

  @Test
  void storageIsSpokenOfOnlyInAStudyOfIt() {
    Run.Setup inMemory = Samples.setup(Map.of(), new Run.Sizes(900, 2_000_000_000));
    Run.Setup upgraded =
        new Run.Setup(
            inMemory.url(),
            inMemory.product(),
            "19",
            false,
            inMemory.facts(),
            Map.of(),
            inMemory.sizes(),
            null);
    Result copy =
        shop(
            typed(
                step(1000, 50),
                Map.of("browse", worked(9, "select-1"), "checkout", worked(9, "update-1"))),
            ">1000");
    BackendResult ofCopy = Samples.with(copy.backends().get(0), inMemory);
    Result upgrade =
        result(
            Samples.with(backend("old", "1000"), inMemory),
            Samples.with(backend("new", "1200"), upgraded));

    assertThat(report(copy.with(copy.status(), List.of(ofCopy))).terminal())
        .doesNotContainIgnoringCase("storage");
    assertThat(report(upgrade).terminal())
        .contains("The backends differ in: server.")
        .doesNotContain("storage", "Trust is low");
    assertThat(
            report(
                    copy.with(
                        copy.status(), List.of(Samples.with(ofCopy, Samples.given(null, 500.0)))))
                .terminal())
        .contains("load more data");
  }

  @Test
  void aRunThatFailedEndsWithItsError() {
    BackendResult failed = backend("db", "?");
    Result result =
        result(failed.withRun(failed.run(1).ended("statement 1 cannot work; correct it")));

    assertThat(report(result.with(Result.Status.FAILED, result.backends())).terminal().strip())
        .isEqualTo("db: the run failed: statement 1 cannot work; correct it.");
  }

  @Test
  void aDemonstrationEndsWithItsAnswerAndTheNextCommand() {
    Run.Setup embedded =
        new Run.Setup("jdbc:h2:mem:a", "H2", "2", true, Map.of(), Map.of(), null, null);
    BackendResult inside = Samples.with(backend("db", "1000"), embedded);
    Result plain =
        result(inside.withRun(inside.run(1).withFindings(List.of(new RunFinding.Rough()))));
    Result rough =
        new Result(
            plain.status(),
            "quickstart",
            new Plan.About(null, "$", 0.1, null, null, true),
            "test",
            plain.started(),
            false,
            plain.limits(),
            plain.workload(),
            plain.backends(),
            plain.settings());
    String text = oneLine(report(rough).terminal());

    assertThat(text.substring(text.indexOf("Rough figure: db serves 1,000 users")))
        .contains("This is a demonstration", "headroom run postgres://")
        .doesNotContain("Trust is low", "caution");
  }

  @Test
  void aTrendNamesItsLatestRunAndSaysFirstIfThatIsLeftOut() {
    Result failed =
        result(
            Map.of("ramp.users", "[100]"),
            backend("db", "?").withRun(backend("db", "?").run(1).ended("the disk is full")));
    Result other = result(Map.of("ramp.users", "[100]", "tpcc.pacing", "2"), atFixedLoad(220));

    assertThat(opening(trend(result(Map.of("ramp.users", "[100]"), atFixedLoad(400)))))
        .singleElement()
        .asString()
        .startsWith(
            "In day-5 (2026-01-06 02:00 UTC), the mean response at 100 users of db is 400 ms");
    assertThat(opening(trend(other)))
        .first()
        .asString()
        .startsWith(
            "The latest run is left out. day-5 (2026-01-06 02:00 UTC) has another workload");
    assertThat(opening(trend(failed)))
        .satisfiesExactly(
            alert -> assertThat(alert).contains("The latest run is left out", "the disk is full"),
            answer -> assertThat(answer).startsWith("In day-4 ").contains(" was "));
    assertThat(trend(failed).terminal()).contains("220 ms", "224 ms");
  }

  private static Document trend(Result latest) {
    List<SavedResult> runs = new ArrayList<>();
    for (int day = 0; day <= 5; day++) {
      Result each =
          day == 5 ? latest : result(Map.of("ramp.users", "[100]"), atFixedLoad(220 + day));
      runs.add(new SavedResult("day-" + day, Samples.onDay(day, each), Map.of()));
    }
    Trend trend = Trend.of(runs, List.of());
    return new TrendReport(trend, trend.gates(Optional.empty(), Gate.Proof.USUAL));
  }

  private static BackendResult atFixedLoad(double ms) {
    return backend("db", Cutoff.atLeast(ClosedLoop.USERS, 100), step(100, ms));
  }

  /** The paragraphs between the title and the next heading, without Markdown's escapes. */
  private static List<String> opening(Document report) {
    return report
        .markdown()
        .lines()
        .skip(1)
        .takeWhile(line -> !line.matches("#.*|<details.*|report.html .*"))
        .filter(line -> !line.isBlank())
        .map(line -> line.replace("\\", ""))
        .toList();
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }

  private static Document report(Result result) {
    return Document.of(SavedResult.of(result));
  }

  private static BackendResult expecting(BackendResult backend, int users) {
    return Samples.with(
        backend, new Backend.Facts(null, null, null, null, null, ClosedLoop.USERS.of(users), null));
  }

  private static Result shop(Step step, String cutoff) {
    Result plain = result(backend("db", Samples.cutoff(cutoff)).withStep(step));
    List<Result.StatementFacts> statements =
        List.of(
            new Result.StatementFacts("browse", "select-1", "shop.yaml:5", "item", null),
            new Result.StatementFacts("checkout", "update-1", "shop.yaml:9", "stock", null));
    return with(
        plain,
        new Result.WorkloadFacts(1, "Custom SQL.", List.of(), statements),
        plain.limits(),
        SHOP);
  }

  private static Result with(
      Result result,
      Result.WorkloadFacts workload,
      List<Limit> limits,
      Map<String, String> settings) {
    return new Result(
        result.status(),
        result.name(),
        result.about(),
        result.headroom(),
        result.started(),
        false,
        limits,
        workload,
        result.backends(),
        settings);
  }

  private static TransactionFigures worked(int calls, String statement) {
    return worked(calls, 5, statement);
  }

  private static TransactionFigures worked(int calls, double ms, String statement) {
    return new TransactionFigures(
        1,
        new Counts(calls, 0, 0, 0, 0),
        null,
        null,
        0L,
        List.of(
            new StatementFigures(
                1, statement, calls, 0L, (long) calls, new Times(ms, ms, ms, ms, ms, ms, ms))),
        null);
  }

  private static Step typed(Samples.StepBuilder builder, Map<String, TransactionFigures> types) {
    Step step = builder.build();
    return Samples.with(step, types, step.telemetry());
  }
}
