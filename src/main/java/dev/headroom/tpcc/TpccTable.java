package dev.headroom.tpcc;

import static dev.headroom.db.Column.decimal;
import static dev.headroom.db.Column.fixed;
import static dev.headroom.db.Column.integer;
import static dev.headroom.db.Column.timestamp;
import static dev.headroom.db.Column.varchar;

import dev.headroom.db.Column;
import dev.headroom.db.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The nine tables (1.3.1), largest first so that parallel work on them ends together. Counters and
 * totals are wider than the minimum, which an unpaced run outgrows within hours.
 */
enum TpccTable {
  STOCK,
  ORDER_LINE,
  CUSTOMER,
  ITEM,
  ORDERS,
  HISTORY,
  NEW_ORDER,
  DISTRICT,
  WAREHOUSE;

  Table table() {
    return switch (this) {
      case WAREHOUSE ->
          table(
              "w_id",
              List.of(),
              Stream.of(integer("w_id"), varchar("w_name", 10)),
              address("w"),
              Stream.of(rate("w_tax"), total("w_ytd")));
      case DISTRICT ->
          table(
              "d_w_id d_id",
              List.of(),
              Stream.of(integer("d_w_id"), integer("d_id"), varchar("d_name", 10)),
              address("d"),
              Stream.of(rate("d_tax"), total("d_ytd"), integer("d_next_o_id")));
      case CUSTOMER ->
          table(
              "c_w_id c_d_id c_id",
              List.of(
                  new Table.Index(
                      "customer_by_name",
                      List.of("c_w_id", "c_d_id", "c_last", "c_first", "c_id"))),
              Stream.of(
                  integer("c_w_id"),
                  integer("c_d_id"),
                  integer("c_id"),
                  varchar("c_first", 16),
                  fixed("c_middle", 2),
                  varchar("c_last", 16)),
              address("c"),
              Stream.of(
                  fixed("c_phone", 16),
                  timestamp("c_since"),
                  fixed("c_credit", 2),
                  decimal("c_credit_lim", 12, 2),
                  rate("c_discount"),
                  total("c_balance"),
                  total("c_ytd_payment"),
                  integer("c_payment_cnt"),
                  integer("c_delivery_cnt"),
                  varchar("c_data", 500)));
      case HISTORY ->
          table(
              "",
              List.of(),
              Stream.of(
                  integer("h_c_id"),
                  integer("h_c_d_id"),
                  integer("h_c_w_id"),
                  integer("h_d_id"),
                  integer("h_w_id"),
                  timestamp("h_date"),
                  decimal("h_amount", 6, 2),
                  varchar("h_data", 24)));
      case ORDERS ->
          table(
              "o_w_id o_d_id o_id",
              List.of(
                  new Table.Index(
                      "orders_by_customer", List.of("o_w_id", "o_d_id", "o_c_id", "o_id"))),
              Stream.of(
                  integer("o_w_id"),
                  integer("o_d_id"),
                  integer("o_id"),
                  integer("o_c_id"),
                  timestamp("o_entry_d"),
                  integer("o_carrier_id").orNull(),
                  integer("o_ol_cnt"),
                  integer("o_all_local")));
      case NEW_ORDER ->
          table(
              "no_w_id no_d_id no_o_id",
              List.of(),
              Stream.of(integer("no_w_id"), integer("no_d_id"), integer("no_o_id")));
      case ORDER_LINE ->
          table(
              "ol_w_id ol_d_id ol_o_id ol_number",
              List.of(),
              Stream.of(
                  integer("ol_w_id"),
                  integer("ol_d_id"),
                  integer("ol_o_id"),
                  integer("ol_number"),
                  integer("ol_i_id"),
                  integer("ol_supply_w_id"),
                  timestamp("ol_delivery_d").orNull(),
                  integer("ol_quantity"),
                  decimal("ol_amount", 6, 2),
                  fixed("ol_dist_info", 24)));
      case ITEM ->
          table(
              "i_id",
              List.of(),
              Stream.of(
                  integer("i_id"),
                  integer("i_im_id"),
                  varchar("i_name", 24),
                  decimal("i_price", 5, 2),
                  varchar("i_data", 50)));
      case STOCK ->
          table(
              "s_w_id s_i_id",
              List.of(),
              Stream.of(integer("s_w_id"), integer("s_i_id"), integer("s_quantity")),
              IntStream.rangeClosed(1, Scale.DISTRICTS)
                  .mapToObj(district -> fixed(distColumn(district), 24)),
              Stream.of(
                  integer("s_ytd"),
                  integer("s_order_cnt"),
                  integer("s_remote_cnt"),
                  varchar("s_data", 50)));
    };
  }

  /** The column of stock that holds a district's text. */
  private static String distColumn(int district) {
    return String.format(Locale.ROOT, "s_dist_%02d", district);
  }

  @SafeVarargs
  private Table table(String primaryKey, List<Table.Index> indexes, Stream<Column>... groups) {
    List<Column> columns = new ArrayList<>();
    for (Stream<Column> group : groups) {
      group.forEach(columns::add);
    }
    return new Table(
        name().toLowerCase(Locale.ROOT),
        columns,
        primaryKey.isEmpty() ? List.of() : List.of(primaryKey.split(" ", -1)),
        indexes,
        this == WAREHOUSE || this == DISTRICT);
  }

  private static Stream<Column> address(String prefix) {
    return Stream.of(
        varchar(prefix + "_street_1", 20),
        varchar(prefix + "_street_2", 20),
        varchar(prefix + "_city", 20),
        fixed(prefix + "_state", 2),
        fixed(prefix + "_zip", 9));
  }

  private static Column rate(String name) {
    return decimal(name, 4, 4);
  }

  private static Column total(String name) {
    return decimal(name, 18, 2);
  }
}
