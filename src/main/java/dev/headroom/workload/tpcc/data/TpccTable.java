package dev.headroom.workload.tpcc.data;

import static dev.headroom.db.table.Column.decimal;
import static dev.headroom.db.table.Column.fixed;
import static dev.headroom.db.table.Column.integer;
import static dev.headroom.db.table.Column.timestamp;
import static dev.headroom.db.table.Column.varchar;

import dev.headroom.db.table.Column;
import dev.headroom.db.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The nine tables (1.3.1), largest first so that parallel work on them ends together. Counters and
 * totals are wider than the minimum, which an unpaced run outgrows within hours.
 */
public enum TpccTable {
  STOCK(2),
  ORDER_LINE(4),
  CUSTOMER(3),
  ITEM(1),
  ORDERS(3),
  HISTORY(0),
  NEW_ORDER(3),
  DISTRICT(2),
  WAREHOUSE(1);

  static final List<TpccTable> OF_FIXED_SIZE = List.of(WAREHOUSE, DISTRICT, CUSTOMER, ITEM, STOCK);

  /** The primary key is so many of the first columns. */
  private final int keyColumns;

  TpccTable(int keyColumns) {
    this.keyColumns = keyColumns;
  }

  String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Table table() {
    List<Column> columns = columns().flatMap(group -> group).toList();
    List<String> key = columns.stream().limit(keyColumns).map(Column::name).toList();
    return new Table(tableName(), columns, key, indexes(), this == WAREHOUSE || this == DISTRICT);
  }

  /** How many warehouses have rows of this table. Items go with the first. */
  public int warehousesAmong(int all) {
    return this == ITEM ? 1 : all;
  }

  /** Empty for items, which belong to no warehouse. */
  public Optional<String> warehouseColumn() {
    return switch (this) {
      case ITEM -> Optional.empty();
      case HISTORY -> Optional.of("h_w_id");
      default -> Optional.of(table().columns().get(0).name());
    };
  }

  private List<Table.Index> indexes() {
    return switch (this) {
      case CUSTOMER -> index("customer_by_name", "c_w_id", "c_d_id", "c_last", "c_first", "c_id");
      case ORDERS -> index("orders_by_customer", "o_w_id", "o_d_id", "o_c_id", "o_id");
      default -> List.of();
    };
  }

  private Stream<Stream<Column>> columns() {
    return switch (this) {
      case WAREHOUSE ->
          Stream.of(
              Stream.of(integer("w_id"), varchar("w_name", 10)),
              address("w"),
              Stream.of(rate("w_tax"), total("w_ytd")));
      case DISTRICT ->
          Stream.of(
              Stream.of(integer("d_w_id"), integer("d_id"), varchar("d_name", 10)),
              address("d"),
              Stream.of(rate("d_tax"), total("d_ytd"), integer("d_next_o_id")));
      case CUSTOMER ->
          Stream.of(
              integers("c_w_id", "c_d_id", "c_id"),
              Stream.of(varchar("c_first", 16), fixed("c_middle", 2), varchar("c_last", 16)),
              address("c"),
              Stream.of(fixed("c_phone", 16), timestamp("c_since"), fixed("c_credit", 2)),
              Stream.of(decimal("c_credit_lim", 12, 2), rate("c_discount")),
              Stream.of(total("c_balance"), total("c_ytd_payment")),
              integers("c_payment_cnt", "c_delivery_cnt"),
              Stream.of(varchar("c_data", 500)));
      case HISTORY ->
          Stream.of(
              integers("h_c_id", "h_c_d_id", "h_c_w_id", "h_d_id", "h_w_id"),
              Stream.of(timestamp("h_date"), decimal("h_amount", 6, 2), varchar("h_data", 24)));
      case ORDERS ->
          Stream.of(
              integers("o_w_id", "o_d_id", "o_id", "o_c_id"),
              Stream.of(timestamp("o_entry_d"), integer("o_carrier_id").orNull()),
              integers("o_ol_cnt", "o_all_local"));
      case NEW_ORDER -> Stream.of(integers("no_w_id", "no_d_id", "no_o_id"));
      case ORDER_LINE ->
          Stream.of(
              integers("ol_w_id", "ol_d_id", "ol_o_id", "ol_number", "ol_i_id", "ol_supply_w_id"),
              Stream.of(timestamp("ol_delivery_d").orNull(), integer("ol_quantity")),
              Stream.of(decimal("ol_amount", 6, 2), fixed("ol_dist_info", 24)));
      case ITEM ->
          Stream.of(
              integers("i_id", "i_im_id"),
              Stream.of(varchar("i_name", 24), decimal("i_price", 5, 2), varchar("i_data", 50)));
      case STOCK ->
          Stream.of(
              integers("s_w_id", "s_i_id", "s_quantity"),
              IntStream.rangeClosed(1, Scale.DISTRICTS).mapToObj(TpccTable::districtText),
              integers("s_ytd", "s_order_cnt", "s_remote_cnt"),
              Stream.of(varchar("s_data", 50)));
    };
  }

  private static Column districtText(int district) {
    return fixed(String.format(Locale.ROOT, "s_dist_%02d", district), 24);
  }

  private static List<Table.Index> index(String name, String... columns) {
    return List.of(new Table.Index(name, List.of(columns)));
  }

  private static Stream<Column> integers(String... names) {
    return Stream.of(names).map(Column::integer);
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
