package dev.headroom.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.db.TestEngine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptSplitterTest {
  /** Each statement with its line, and then its rows. */
  private static List<String> read(TestEngine engine, List<String> chunks) {
    ScriptSplitter splitter = ScriptSplitter.ofScript(chunks.iterator(), engine.syntax());
    List<String> parts = new ArrayList<>();
    for (Optional<Statement> next = splitter.next(); next.isPresent(); next = splitter.next()) {
      next.get().requireForServer();
      parts.add(next.get().line() + " " + new DumpStatement(next.get()).textForServer());
      if (new DumpStatement(next.get()).copiesRows()) {
        parts.add(splitter.rows().collect(Collectors.joining()));
      }
    }
    return parts;
  }

  private static void assertReads(TestEngine engine, String script, String... parts) {
    assertThat(read(engine, List.of(script))).containsExactly(parts);
    assertThat(read(engine, List.of(script.split("(?<=\n)"))))
        .as("line by line")
        .containsExactly(parts);
  }

  @Test
  void theRowsOfACopyAreNoSql() {
    assertReads(
        TestEngine.POSTGRESQL,
        "\\restrict k1\nCOPY t (a) FROM stdin;\nit's; /*\nx\\\\.\n\\.\ninsert into t values ('a\\', E'\\';\n', -1) -- ;\n;\ncopy t from stdin;\r\n\\.\r\n\\unrestrict k1\n",
        "1 COPY t (a) FROM stdin",
        "it's; /*\nx\\\\.\n",
        "5 insert into t values ('a\\', E'\\';\n', -1) -- ;",
        "8 copy t from stdin",
        "");
  }

  @Test
  void aDelimiterAndAQuoteOutlastTheirChunk() {
    assertReads(
        TestEngine.MYSQL,
        "INSERT INTO t VALUES\n(1,'a\\';\nb',NULL),\n(2,\";\",0x1F);\nDELIMITER ;;\n/*!50003 CREATE*/ /*!50003 TRIGGER g\nBEGIN a; END */;;\nDELIMITER ;\nselect 1",
        "0 INSERT INTO t VALUES\n(1,'a\\';\nb',NULL),\n(2,\";\",0x1F)",
        "5 /*!50003 CREATE*/ /*!50003 TRIGGER g\nBEGIN a; END */",
        "8 select 1");
  }

  @Test
  void bytesThatAreNoTextGoInHexadecimalOrAreRefused() {
    String script =
        RawBytes.decode(
            "insert into t values ('a', '\u0089P\\0\\'\u00c3\u00a9\\n')".getBytes(ISO_8859_1));

    assertReads(TestEngine.MYSQL, script, "0 insert into t values ('a',  x'89500027c3a90a')");
    assertThatThrownBy(() -> read(TestEngine.POSTGRESQL, List.of(script.replace("\\'", ""))))
        .hasMessageContaining("not UTF-8");
  }

  @Test
  void aDumpThatIsCutShortIsRefused() {
    assertThatThrownBy(() -> read(TestEngine.POSTGRESQL, List.of("copy t from stdin;\n1\n")))
        .hasMessageContaining("cut short");
  }

  @Test
  void aQuoteThatIsNeverClosedDoesNotTakeTheWholeFileIntoMemory() {
    String line = "x".repeat(4_000_000) + "\n";

    assertThatThrownBy(
            () ->
                ScriptSplitter.ofScript(
                        Stream.concat(
                                Stream.of("insert into t values ('\n"),
                                Collections.nCopies(1_000, line).stream())
                            .toList()
                            .iterator(),
                        TestEngine.MYSQL.syntax())
                    .next())
        .hasMessageContaining("over 32 MB");
  }
}
