package dev.headroom.cli;

import static dev.headroom.result.Samples.backend;
import static dev.headroom.result.Samples.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.Backend;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Ledger;
import dev.headroom.result.RunFinding;
import dev.headroom.result.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** {@code report} and {@code compare}, which need no database. */
class ResultCommandsTest {
  @TempDir Path directory;
  private int saved;

  @ParameterizedTest
  @CsvSource({
    "10000,     12000,     better,              0",
    "10000,     10100,     no difference shown, 0",
    "10000,     9700,      worse,               0",
    "10000,     9500,      worse,               0",
    "10000,     9000,      worse,               3",
    "10000,     <500,      worse,               3",
    ">10000,    9000,      worse,               3",
    ">10000,    9700,      worse,               1",
    ">10000,    >10000,    no difference shown, 1",
    "1000-4000, 1000-4000, no difference shown, 1",
    "1000-4000, 3900-8000, no difference shown, 0",
    "10000,     >5000,     no difference shown, 1",
    "2000-4000, 1000-2000, worse,               1",
    "4000-8000, 1000-2000, worse,               3",
    "10000,     ?,         cannot tell,         1"
  })
  void compareJudgesByTheIntervalsAndGatesOnlyWhatTheyShow(
      String before, String after, String finding, int exit) {
    Path base = save(backend("db", before));
    Path now = save(backend("db", after));

    assertThat(Cli.run("compare", base, now).expect(after.equals("?") ? 1 : 0).out())
        .containsPattern("db: [^.]*" + finding.replace(" ", "\\s+"));
    Cli.run("compare", base, now, "--max-drop", "5%").expect(exit);
  }

  @ParameterizedTest
  @CsvSource({
    "10000, 0",
    "9000, 3",
    ">9500, 0",
    ">9000, 1",
    "<9500, 3",
    "<20000, 1",
    "6000-12000, 1",
    "?, 1"
  })
  void anExpectationIsMetMissedOrLeftOpen(String cutoff, int exit) {
    Path run =
        save(
            Samples.with(
                backend("db", cutoff),
                new Backend.Facts(null, null, null, null, null, ClosedLoop.USERS.of(9500), null)));

    Cli.run("compare", run, run).expect(exit);
  }

  @ParameterizedTest
  @CsvSource({
    "10000, 0.01, 0, 0",
    "9600,  0.01, 0, 1",
    "9600,  0.06, 1, 1",
    "10000, 0.06, 0, 1",
    "9400,  0.06, 1, 1",
    "9000,  0.01, 3, 3"
  })
  void aGateOnADropMustRuleOutTwiceThatOrWithStrictTheDropItself(
      double after, double margin, int usual, int strict) {
    Path base = save(Samples.held("db", margin, 10_000));
    Path now = save(Samples.held("db", margin, after));

    Cli.run("compare", base, now, "--max-drop", "5%", "--strict").expect(strict);
    String out = Cli.run("compare", base, now, "--max-drop", "5%").expect(usual).out();
    assertThat(out.replaceAll("\\s+", " ").contains("times the measuring would settle it"))
        .isEqualTo(usual == 1);
  }

  @ParameterizedTest
  @CsvSource({"10500, 0.02, 0, 0", "9900,  0.02, 0, 1", "10100, 0.15, 1, 1", "9700,  0.02, 3, 3"})
  void anExpectationIsJudgedByTheInterval(double cutoff, double margin, int usual, int strict) {
    Path run = save(expecting(Samples.held("db", margin, cutoff)));

    Cli.run("compare", run, run).expect(usual);
    Cli.run("compare", run, run, "--strict").expect(strict);
  }

  @Test
  void strictNeedsAHoldAndARoughRunMeetsNoGate() {
    BackendResult unheld = expecting(backend("db", "20000"));
    Path run = save(unheld);
    Path rough = save(unheld.withRun(unheld.run(1).withFindings(List.of(new RunFinding.Rough()))));

    Cli.run("compare", run, run).expect(0);
    Cli.run("compare", run, run, "--strict").expect(1);
    Cli.run("compare", rough, rough).expect(1);
  }

  private static BackendResult expecting(BackendResult backend) {
    return Samples.with(
        backend,
        new Backend.Facts(null, null, null, null, null, ClosedLoop.USERS.of(10_000), null));
  }

  @ParameterizedTest
  @CsvSource({
    "fsync=on, fsync=off, 1",
    "fsync=off, fsync=off, 0",
    "fsync=off, fsync=on, 0",
    "full_page_writes=on, full_page_writes=off, 1",
    "synchronous_commit=on, synchronous_commit=off, 1",
    "synchronous_commit=on, synchronous_commit=local, 0",
    "synchronous_commit=on synchronous_standby_names=b, synchronous_commit=local synchronous_standby_names=b, 1",
    "synchronous_standby_names=b, synchronous_standby_names=, 1",
    "innodb_flush_log_at_trx_commit=1, innodb_flush_log_at_trx_commit=2, 1",
    "innodb_flush_log_at_trx_commit=2, innodb_flush_log_at_trx_commit=0, 1",
    "synchronous_standby_names=2(b), synchronous_standby_names=1(b), 1",
    "innodb_doublewrite=ON, innodb_doublewrite=OFF, 1",
    "log_bin=ON sync_binlog=1, log_bin=ON sync_binlog=100, 1",
    "log_bin=OFF sync_binlog=1, log_bin=OFF sync_binlog=0, 0",
    "delayed_durability_desc=DISABLED, delayed_durability_desc=FORCED, 1",
    "fsync=on, innodb_flush_log_at_trx_commit=0, 1"
  })
  void aRunThatIsLessDurableMeetsNoGateOnItsDrop(String before, String after, int exit) {
    Cli.run("compare", withSettings(before), withSettings(after), "--max-drop", "5%").expect(exit);
  }

  private Path withSettings(String pairs) {
    Map<String, String> settings =
        Arrays.stream(pairs.split(" ", -1))
            .map(pair -> pair.split("=", -1))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    return save(Samples.with(backend("db", "10000"), Samples.setup(settings, null)));
  }

  @Test
  void noGateIsDecidedByADoubtfulRunOrAnotherWorkload() {
    BackendResult slow = backend("db", "5000");
    Path base = save(backend("db", "10000"));
    Path disturbed =
        save(slow.withRun(slow.run(1).withClosedLedger(new Ledger("new-order", 0, 0, 7, 0, 7))));
    Path other =
        Samples.save(result(Map.of("tpcc.warehouses", "5"), slow), directory.resolve("other"));

    assertThat(Cli.run("compare", base, disturbed, "--max-drop", "5%").expect(1).out())
        .contains("UNCLEAR", "holds 7 more");
    assertThat(Cli.run("compare", base, other, "--max-drop", "5%").expect(1).out())
        .contains("tpcc.warehouses is 100");
    assertThat(
            Cli.run(
                    "compare",
                    save(backend("db", "10000"), backend("gone", "10000")),
                    base,
                    "--max-drop",
                    "5%")
                .expect(1)
                .out())
        .contains("UNCLEAR: gone");
  }

  @Test
  void junitXmlHoldsEachGateAndKeepsNamesAsText() throws Exception {
    String name = "<b>&\"диск\"";
    Path junit = directory.resolve("ci/gates.xml");

    Cli.run(
            "compare",
            save(backend(name, "10000")),
            save(backend(name, "9000")),
            "--max-drop",
            "5%",
            "--junit",
            junit)
        .expect(3);

    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(junit.toFile())
            .getDocumentElement();
    Element missed = (Element) suite.getElementsByTagName("failure").item(0).getParentNode();
    assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
        .containsExactly("2", "1", "0");
    assertThat(List.of(missed.getAttribute("classname"), missed.getAttribute("name")))
        .containsExactly(name, "cutoff drops by at most 5%");
  }

  @Test
  void badUsageExitsTwoAndReplacesNothing() throws IOException {
    Path one = save(backend("a", "1000"), backend("b", "1000"));
    Path two = save(backend("c", "1000"));
    Path notes =
        Files.writeString(
            Files.createDirectory(directory.resolve("mine")).resolve("summary.md"), "mine");

    assertThat(Cli.run("compare", one, two).expect(2).err())
        .contains("no backend of the same name");
    assertThat(Cli.run("compare", one, one, "--max-drop", "5").expect(2).err())
        .contains("--max-drop must be a percentage");
    assertThat(Cli.run("compare", one, one, "--junit", notes).expect(2).err())
        .contains("already exists");
    assertThat(Cli.run("report", directory.resolve("absent")).expect(2).err())
        .contains("name the folder of a run");
    Cli.run("report", one, two, "--out", one).expect(2);
    Cli.run("report", one, "--out", notes.getParent()).expect(2);
    assertThat(notes).hasContent("mine");
  }

  @Test
  void aGainOverABracketIsCountedFromItsUpperEnd() {
    Path slow = save(backend("db", "2-100"));
    Path fast = save(backend("db", ">150"));

    assertThat(Cli.run("compare", slow, fast).expect(0).out()).contains("at least 50% ");
  }

  @Test
  void reportRendersARunInPlaceOrSeveralElsewhere() {
    Path one = save(backend("db", "1000"));
    Path two = save(backend("db", "2000"));
    Path out = directory.resolve("both");

    Cli.run("report", one.resolve("result.json")).expect(0);
    Cli.run("report", two, "--out", out).expect(0);
    Cli.run("report", one, two, "--out", out).expect(0);

    assertThat(one.resolve("report.html"))
        .content(UTF_8)
        .contains("db serves 1,000 users", "has no timeline");
    assertThat(out.resolve("report.html"))
        .content(UTF_8)
        .contains("db (run-2) serves 100% more users than db (run-1)");
  }

  private Path save(BackendResult... backends) {
    return Samples.save(result(backends), directory.resolve("run-" + ++saved));
  }
}
