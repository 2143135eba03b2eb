package dev.headroom.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.importer.traffic.ImportOptions;
import dev.headroom.importer.traffic.Omission;
import dev.headroom.importer.traffic.StatisticsFiles;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports of statistics as clients and spreadsheets save them. */
class StatisticsFilesTest {
  private static final String DELETE = "delete from t where id = ?";

  @TempDir Path home;

  private List<Path> files(String... texts) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(Files.writeString(home.resolve(files.size() + ".csv"), text));
    }
    return files;
  }

  private static List<String> calls(List<Path> files) {
    return StatisticsFiles.read(files, Imports.USUAL).orElseThrow().statements().stream()
        .map(each -> each.calls() + " " + each.call().shape().text().replaceAll("\\p{Cc}", "?"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "calls,query\n1200,\"delete from t -- old\nwhere id = $1\"",
        "calls\tquery\n1200\tdelete from t -- old\\r\\n\\twhere id = $1\n",
        "\uFEFFsep=;\r\nMonday\r\n\r\nQuery;Calls;\r\ndelete from t where id = $1;1\u202f200;\r\n;;\r\n",
        "query,calls\ndelete from t where id = $1,1’200",
        " calls | query\n-------+------\n  1200 | delete from t where id = $1\n(1 row)\n\nTime: 2 ms\n",
        " calls │ query\n───────┼──────\n  1200 │ delete from t where id = $1\n(1 row)\n",
        "+--+--+\n| DIGEST_TEXT | COUNT_STAR |\n+--+--+\n| delete from t where id = ? | 1200 |\n+--+--+\n"
      })
  void eachFormGivesTheWholeStatement(String text) throws IOException {
    assertThat(calls(files(text))).containsExactly("1200 " + DELETE);
  }

  @Test
  void anExportInASpreadsheetsOwnEncodingIsRefused() throws IOException {
    Path file = home.resolve("a.csv");
    Files.writeString(file, "calls,query\n5,select größe from t\n", StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> calls(List.of(file))).hasMessageContaining("CSV UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          calls|query~5|delete from t~where id = $1~(1 row)~ # :3: this row has 1 field
          calls,query~5,update t set a = $1, b = $2 where id = $3~ # :2: this row has 3 fields
          calls | query~5 | delete from t +~  | where id = $1~ # :3: calls is empty
          calls;query~1,23457E+11;select $1~ # calls is not a whole number
          calls,query~9,<insufficient privilege>~1,select $1~ # pg_read_all_stats
          -[ RECORD 1 ]--~calls | 5~query | select $1~ # a table with the columns query and calls
          """)
  void orIsRefusedWithTheCause(String text, String cause) {
    assertThatThrownBy(() -> Imports.of(text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void rowsArePairedInAnyOrderAlthoughASpreadsheetHasRoundedTheIds() throws IOException {
    String early = "queryid,calls,query\n4711081512345678901,1000,delete from t where id = $1\n";
    String late = "queryid;calls;query\n4,71108E+18;1030;delete from t where id = $1\n";

    assertThat(calls(files(early, late))).containsExactly("30 " + DELETE);
    assertThat(calls(files(late, early))).containsExactly("30 " + DELETE);
    assertThatThrownBy(() -> calls(files(early, "datname,calls,query\nshop,1,select $1\n")))
        .hasMessageContaining("different columns");
  }

  @Test
  void textsThatTheExportHasShortenedAreLeftOut() throws IOException {
    List<Path> files =
        files(
            """
            calls,query
            1,delete from t where id = $1
            2,delete from orders where site = $1
            4,select a from orders where total =
            8,"delete from orders

                        "
            """);

    assertThat(calls(files)).containsExactly("1 " + DELETE);
    assertThat(StatisticsFiles.read(files, Imports.USUAL).orElseThrow().counts().omitted())
        .containsEntry(Omission.PARTIAL, 14L);
    assertThat(calls(files("calls,query\n1,delete from t where id = $1\n2,delete from u")))
        .containsExactly("1 " + DELETE);
  }

  @Test
  void aChoiceThatTheExportCannotMakeIsRefused() throws IOException {
    List<Path> files = files("dbid,calls,query\n5,1,select $1\n");

    assertThatThrownBy(
            () -> StatisticsFiles.read(files, new ImportOptions(List.of("shop"), List.of(), false)))
        .hasMessageContaining("no column datname");
    assertThatThrownBy(
            () -> StatisticsFiles.read(files, new ImportOptions(List.of(), List.of("app"), false)))
        .hasMessageContaining("leave out --user");
  }

  @Test
  void aLogThatNamesTheColumnsIsNoExport() throws IOException {
    String log =
        "2025-06-15 15:06:40.000 UTC [7] LOG:  statement: select dbid, query, calls, rows from pg_stat_statements\n";

    assertThat(StatisticsFiles.read(files(log), Imports.USUAL)).isEmpty();
  }
}
