package dev.headroom.config.section.custom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.custom.CsvColumn;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.text.BadValueException;
import dev.headroom.text.CsvFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
  private static final CsvTable CLEAN =
      new CsvTable(
          "a.csv",
          2,
          Map.of("unit_price", List.of("1234.50", "0.5"), "name", List.of("Müller, A", "007")),
          ',');

  @TempDir Path directory;

  private CsvTable read(byte[] bytes, String... columns) throws IOException {
    return CsvReader.read(Files.write(directory.resolve("a.csv"), bytes), Set.of(columns));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,unit_price\n\"Müller, A\",1234.50\n007,0.5",
        "\uFEFFNAME;Unit Price\r\nMüller, A;1234,50\r\n;\r\n\r\n007;0,5\r\n",
        "name,unit_price\n\"Müller, A\",1234.50\n007,0.5\n\n(2 rows)\n",
        "sep=;\r\nname;unit-price;\r\nMüller, A;1.234,50;\r\n007;0,5;\r\n",
        "Prices, as of May\n\nid\tname\tunit_price\n1\t Müller, A \t1,234.50\n2\t007\t0.5\n",
        ",name,unit_price\r0,\"Müller, A\",\"1\u00a0234,50\"\r1,007,\"0,5\"\r",
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8), "name", "unit_price").digest()).isEqualTo(CLEAN.digest());
    assertThat(
            read(
                    ("\uFEFF" + text.replace("\uFEFF", "")).getBytes(StandardCharsets.UTF_16LE),
                    "name",
                    "unit_price")
                .digest())
        .isEqualTo(CLEAN.digest());
  }

  @Test
  void aSingleColumnKeepsItsCommas() throws IOException {
    assertThat(
            read("price\n1,5\n2\n".getBytes(UTF_8), "price")
                .column("price", CsvFormat.AUTO)
                .plain())
        .containsExactly("1.5", "2");
    assertThat(read("tags\n1,2,3\na;b\n".getBytes(UTF_8), "tags").columns().get("tags"))
        .containsExactly("1,2,3", "a;b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          id,price/1,2,5        | has 3 fields on line 2 and 2 in its header
          id,price/1,2/3        | has 1 fields on line 3
          x,price/a,10/b,20/Total,30 | has a total on line 4
          id,price/1,"2         | has a quote out of place
          id,prise/1,2          | did you mean prise?
          1,2/3,4               | its first row must name the columns
          price,Price/1,2       | two columns named price
          id,price/,EUR/1,2/3,4 | like units or a second header
          id,x,price/1,a,2/Total,,2 | has a total on line 3
          id,price/,/           | has no rows
          id,price/é,1          | is not UTF-8
          """)
  void orIsRefusedWithTheCause(String rows, String cause) {
    assertThatThrownBy(
            () -> read(rows.replace('/', '\n').getBytes(StandardCharsets.ISO_8859_1), "price"))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
    id,v~1,"1,234"          | AMBIGUOUS_NUMBERS
    id;v~1;1.234            | AMBIGUOUS_NUMBERS
    id;v~1;1,5~2;2.5        | AMBIGUOUS_NUMBERS
    v~04/03/2024~12/01/24   | AMBIGUOUS_DATES
    v~04/03/2024~13/01/2024 | DATES
    v~03/03/2024            | DATES
    v~2024-03-04            | SETTLED
    """)
  void aColumnThatCanBeReadInTwoWaysIsNotGuessed(String rows, CsvColumn.Kind kind)
      throws IOException {
    assertThat(
            read(rows.replace('~', '\n').getBytes(UTF_8), "v").column("v", CsvFormat.AUTO).kind())
        .isEqualTo(kind);
  }
}
