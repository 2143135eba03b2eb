package dev.headroom.workload.tpcc.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.table.Column;
import dev.headroom.db.table.RowValues;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PopulationTest {
  @ParameterizedTest
  @CsvSource({
    "ITEM, i_name, [A-Za-z0-9]+, 14, 24", "ITEM, i_data, [A-Za-z0-9]+, 26, 50",
        "STOCK, s_dist_07, [A-Za-z]+, 24, 24",
    "CUSTOMER, c_first, [A-Za-z0-9]+, 8, 16", "CUSTOMER, c_city, [A-Za-z0-9]+, 10, 20",
        "CUSTOMER, c_zip, \\d{4}11111, 9, 9",
    "CUSTOMER, c_phone, \\d+, 16, 16", "CUSTOMER, c_data, [A-Za-z0-9]+, 300, 500",
        "HISTORY, h_data, [A-Za-z0-9]+, 12, 24"
  })
  void textHasItsAlphabetAndBothItsLengths(
      TpccTable table, String column, Pattern pattern, int shortest, int longest) {
    List<String> values = column(table, column).map(String::valueOf).toList();

    assertThat(values).allMatch(pattern.asMatchPredicate());
    assertThat(values.stream().mapToInt(String::length).min()).hasValue(shortest);
    assertThat(values.stream().mapToInt(String::length).max()).hasValue(longest);
  }

  @ParameterizedTest
  @CsvSource({
    "ITEM, i_price, 1.00, 100.00",
    "ITEM, i_im_id, 1, 10000",
    "STOCK, s_quantity, 10, 100",
    "CUSTOMER, c_discount, 0.0000, 0.5000",
    "CUSTOMER, c_balance, -10.00, -10.00",
    "ORDERS, o_ol_cnt, 5, 15",
    "NEW_ORDER, no_o_id, 2101, 3000",
    "WAREHOUSE, w_ytd, 300000.00, 300000.00",
    "DISTRICT, d_next_o_id, 3001, 3001"
  })
  void numbersSpanTheirRange(TpccTable table, String column, BigDecimal least, BigDecimal most) {
    List<BigDecimal> values =
        column(table, column).map(value -> new BigDecimal(value.toString())).toList();

    assertThat(List.of(Collections.min(values), Collections.max(values)))
        .containsExactly(least, most);
  }

  @Test
  void aTenthIsOriginalAndATenthHasBadCredit() {
    assertThat(
            column(TpccTable.STOCK, "s_data")
                .filter(data -> data.toString().contains("ORIGINAL"))
                .count())
        .isBetween(9_500L, 10_500L);
    assertThat(column(TpccTable.CUSTOMER, "c_credit").filter("BC"::equals).count())
        .isBetween(2_850L, 3_150L);
  }

  @Test
  void everyDistrictHasEveryNameAndOneOrderForEachCustomer() {
    List<Object> buyers = column(TpccTable.ORDERS, "o_c_id").skip(3_000).limit(3_000).toList();

    assertThat(column(TpccTable.CUSTOMER, "c_last").skip(3_000).limit(1_000).distinct())
        .hasSize(1_000);
    assertThat(Set.copyOf(buyers))
        .isEqualTo(IntStream.rangeClosed(1, 3_000).boxed().collect(Collectors.toSet()));
    assertThat(buyers.subList(0, 3)).isNotEqualTo(List.of(1, 2, 3));
  }

  private static Stream<Object> column(TpccTable table, String name) {
    int index = table.table().columns().stream().map(Column::name).toList().indexOf(name);
    return RowValues.stream(new Population(42, table, 1, LocalDateTime.of(2020, 1, 1, 0, 0)))
        .map(row -> row.get(index));
  }
}
