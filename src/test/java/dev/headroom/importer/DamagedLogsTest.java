package dev.headroom.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.statementlog.LogText;
import dev.headroom.text.BadInputException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which part of a statement could pass for a whole one. */
class DamagedLogsTest {
  private static final String QUERY = "select a from t where id = ?";
  private static final String START = "2025-06-15 15:06:40.000 UTC [7] LOG:  statement: ";
  private static final String QUERIES = (START + "select a from t where id = 1\n").repeat(100);

  private static List<String> statementsOf(String log) {
    return WholeStatementsTest.statements(Imports.of(log));
  }

  @Test
  void theLastStatementCountsOnlyWithProofThatItIsWhole() {
    assertThat(statementsOf(QUERIES + START + "delete from t where a = 1\n")).containsOnly(QUERY);
    assertThat(statementsOf(QUERIES + START + "delete from t where a = 1 -- old;\n"))
        .containsOnly(QUERY);
    assertThat(statementsOf(QUERIES + START + "delete from t where a = 1;\n"))
        .containsOnly(QUERY, "delete from t where a = ?");
    assertThat(Imports.of(QUERIES).summary()).contains("Read 100 statements", "covers 100%");
  }

  @ParameterizedTest
  @ValueSource(strings = {"begin", "update u set b = 1 where id = 2", "commit"})
  void aLineThatCannotBePlacedSpoilsTheWholeTransaction(String before) {
    String transaction =
        List.of(
                "begin",
                "insert into u values (1)",
                "update u set b = 1 where id = 2",
                "delete from u where id = 3",
                "commit")
            .stream()
            .map(sql -> START + sql + (sql.equals(before) ? "\nand c = 2\n" : "\n"))
            .collect(joining());
    assertThat(statementsOf(QUERIES + transaction + QUERIES)).containsOnly(QUERY);
  }

  @Test
  void droppedLinesSpoilEveryOpenTransactionAndHideTheRate() {
    String log =
        (QUERIES
                + (START + "begin\n" + START + "delete from u where id = 3\n").replace("[7]", "[8]")
                + QUERIES
                + "DROPPED\n"
                + START.replace("[7]", "[8]")
                + "commit;\n")
            .replaceAll("(?m)^(?=\\d)", "Jun 15 15:06:40 db1 server[1]: ")
            .replace(
                "DROPPED",
                "Jun 15 15:07:10 db1 systemd-journald[2]: Suppressed 80 messages from db");
    assertThat(statementsOf(log)).containsOnly(QUERY);
    assertThat(Imports.of(log).summary()).contains("only a sample");
  }

  @Test
  void manyUnplacedLinesAreRefusedWithOneOfThemMasked() {
    String log =
        QUERIES + (START + "delete from t\n>> where pin = 4711 or Alice = 'hunter2'\n").repeat(5);
    assertThatThrownBy(() -> Imports.of(log))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(".log:102: ", "  >> where x = 0 or x = '...", "5 places");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Date,Content", "My export\n\nTimeGenerated [UTC],Message"})
  void aTableWhoseColumnOfTextIsUnknownIsRefused(String header) {
    String log = header + "\n" + ("31/12/2026,\"" + START + "delete from t\"\n").repeat(10);

    assertThatThrownBy(() -> Imports.of(log)).hasMessageContaining("put the header first");
    assertThat(statementsOf("id,total\n" + QUERIES)).containsOnly(QUERY);
  }

  @Test
  void aLogThatGrepLeftOnlyFirstLinesOfIsRefused() {
    String log = (START + "select a, b\n" + START + "delete from t\n").repeat(10);
    assertThatThrownBy(() -> Imports.of(log)).hasMessageContainingAll(".log:1: ", "cut short");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from u where",
        "update u",
        "update u set a = 1,",
        "delete from u where id in (1, 2",
        "delete from u where id = 12...",
        "delete from u where id = 12...\n\tand a = 1",
        "delete from u where a = 1 -- and [Truncated message]",
        "delete from u where a <truncated>\n\tand b = 1",
        "delete from u where a = 1\\n\\tand b = 1",
        "delete from u wh" + START + "select 1"
      })
  void aStatementThatIsVisiblyCutIsLeftOutAndSoIsAnyThatChangesAllRows(String sql) {
    assertThat(statementsOf(QUERIES + START + sql + "\n" + START + "delete from v\n" + QUERIES))
        .containsOnly(QUERY);
  }

  @Test
  void theFirstLinesOfAnotherStatementAreLeftOutButNotEveryShorterStatement() {
    String log =
        List.of(
                "delete from a",
                "delete from a where id = 1",
                "update b set n = 1\n\twhere site = 1",
                "update b set n = 1\n\twhere site = 1\n\tand id = 2",
                "update c set n = 1 where id = 1",
                "update c set n = 1 where id = 1 and version = 2",
                "update counter set n = 1")
            .stream()
            .map(sql -> START + sql + "\n")
            .collect(joining());
    assertThat(statementsOf(log + QUERIES))
        .containsOnly(
            QUERY,
            "delete from a where id = ?",
            "update b set n = ? where site = ? and id = ?",
            "update c set n = ? where id = ?",
            "update c set n = ? where id = ? and version = ?",
            "update counter set n = ?");
  }

  @ParameterizedTest
  @EnumSource
  void aStatementThatIsTooLongToHoldIsLeftOutWhole(Logs format) {
    String longLine = "\n/* " + "x".repeat(LogText.LONGEST * 2) + " */ and b = 1";
    String manyLines = ("\n-- " + "x".repeat(1_000)).repeat(1_100) + "\nand b = 1";
    Logs.App app = new Logs.App(1, 100, each -> each.send(QUERY, 1));
    app.send("delete from u where a = 1" + longLine)
        .send(QUERY, 1)
        .send("delete from v where a = 1" + manyLines)
        .send(QUERY, 1);
    assertThat(statementsOf(format.of(app)))
        .contains(QUERY)
        .doesNotContain("delete from u where a = ?", "delete from v where a = ?");
  }

  @Test
  void syslogsPartsAreJoinedInsideAWordAndNeverIntoAComment() {
    String first = START + "delete from u where a = 1 and";
    String name = "n".repeat(1_000);
    List<String> parts =
        List.of(
            "[1-1] " + first,
            "[1-2]  " + name.substring(0, 899),
            "[1-3] " + name.substring(899) + " = 2",
            "[2-1] " + (first + " b = 1 -- " + "y ".repeat(500)).substring(0, 900),
            "[2-2]   and c = 3",
            "[3-1] " + first + " d = 1",
            "[5-1] " + START + "select a from t where id = 1;");
    String log =
        parts.stream()
            .map(part -> "Jun 15 15:06:40 db1 server[7]: " + part + "\n")
            .collect(joining());
    assertThat(statementsOf(log + QUERIES.replaceAll("(?m)^", "Jun 15 15:06:40 db1 server[8]: ")))
        .containsOnly(QUERY, "delete from u where a = ? and " + name + " = ?");
  }

  @Test
  void aCallThatIsCutShortInAnEventIsLeftOut() {
    String log = Logs.EXTENDED_EVENTS.of(new Logs.App(1, 100, app -> app.send(QUERY, 1)));
    String call =
        Logs.EXTENDED_EVENTS.of(
            new Logs.App(1, 1, app -> app.send("delete from u where a = ? and b = ?", 1, 2)));
    String cutCalls =
        IntStream.range(call.indexOf("delete"), call.indexOf(",2]]>") + 2)
            .mapToObj(end -> call.substring(0, end) + call.substring(call.indexOf("]]>")))
            .collect(joining());
    assertThat(statementsOf(log + cutCalls)).containsOnly(QUERY);
  }

  @Test
  void aBrokenExportIsRefusedWithoutItsText() {
    String record = "  {\"message\": \"" + START + "select a from t where id = 1\"},\n";
    assertThatThrownBy(() -> Imports.of("[\n" + record.repeat(3) + "  hunter2\n" + record + "]"))
        .hasMessageContaining("not valid JSON at line 5")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> Imports.of(QUERIES.replaceAll("(?m)^.+", "1750000000000,$0,db")))
        .hasMessageContaining("does not name a column");
  }
}
