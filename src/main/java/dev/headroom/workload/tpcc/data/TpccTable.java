package dev.headroom.workload.tpcc.data;

import dev.headroom.db.table.Column;
import dev.headroom.db.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The nine tables (1.3.1), largest first so that parallel work on them ends together. Counters and
 * totals are wider than the minimum, which an unpaced run outgrows within hours.
 */
public enum TpccTable {
  STOCK(2, Scale.ITEMS),
  ORDER_LINE(4, Scale.DISTRICTS * Scale.CUSTOMERS),
  CUSTOMER(3, Scale.DISTRICTS * Scale.CUSTOMERS),
  ITEM(1, Scale.ITEMS),
  ORDERS(3, Scale.DISTRICTS * Scale.CUSTOMERS),
  HISTORY(0, Scale.DISTRICTS * Scale.CUSTOMERS),
  NEW_ORDER(3, Scale.DISTRICTS * (Scale.CUSTOMERS - Scale.DELIVERED_ORDERS)),
  DISTRICT(2, Scale.DISTRICTS),
  WAREHOUSE(1, 1);

  static final List<TpccTable> OF_FIXED_SIZE = List.of(WAREHOUSE, DISTRICT, CUSTOMER, ITEM, STOCK);

  /** The primary key is so many of the first columns. */
  private final int keyColumns;

  /** The rows that a warehouse starts with; for order lines, their orders. */
  final int entries;

  TpccTable(int keyColumns, int entries) {
    this.keyColumns = keyColumns;
    this.entries = entries;
  }

  String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Table table() {
    List<Column> columns = Column.listOf(columns());
    List<String> key = columns.stream().limit(keyColumns).map(Column::name).toList();
    return new Table(tableName(), columns, key, indexes(), this == WAREHOUSE || this == DISTRICT);
  }

  /** How many rows a load puts in this table; for order lines, on average. */
  long rowCount(int warehouses) {
    return (long) entries * (this == ORDER_LINE ? 10 : 1) * warehousesAmong(warehouses);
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

  private String columns() {
    return switch (this) {
      case WAREHOUSE ->
          """
          w_id integer, w_name varchar(10), w_street_1 varchar(20), w_street_2 varchar(20),
          w_city varchar(20), w_state char(2), w_zip char(9),
          w_tax decimal(4, 4), w_ytd decimal(18, 2)""";
      case DISTRICT ->
          """
          d_w_id integer, d_id integer, d_name varchar(10),
          d_street_1 varchar(20), d_street_2 varchar(20), d_city varchar(20),
          d_state char(2), d_zip char(9),
          d_tax decimal(4, 4), d_ytd decimal(18, 2), d_next_o_id integer""";
      case CUSTOMER ->
          """
          c_w_id integer, c_d_id integer, c_id integer, c_first varchar(16), c_middle char(2),
          c_last varchar(16), c_street_1 varchar(20), c_street_2 varchar(20),
          c_city varchar(20), c_state char(2), c_zip char(9), c_phone char(16),
          c_since timestamp, c_credit char(2), c_credit_lim decimal(12, 2),
          c_discount decimal(4, 4), c_balance decimal(18, 2), c_ytd_payment decimal(18, 2),
          c_payment_cnt integer, c_delivery_cnt integer, c_data varchar(500)""";
      case HISTORY ->
          """
          h_c_id integer, h_c_d_id integer, h_c_w_id integer, h_d_id integer, h_w_id integer,
          h_date timestamp, h_amount decimal(6, 2), h_data varchar(24)""";
      case ORDERS ->
          """
          o_w_id integer, o_d_id integer, o_id integer, o_c_id integer, o_entry_d timestamp,
          o_carrier_id integer null, o_ol_cnt integer, o_all_local integer""";
      case NEW_ORDER -> "no_w_id integer, no_d_id integer, no_o_id integer";
      case ORDER_LINE ->
          """
          ol_w_id integer, ol_d_id integer, ol_o_id integer, ol_number integer, ol_i_id integer,
          ol_supply_w_id integer, ol_delivery_d timestamp null, ol_quantity integer,
          ol_amount decimal(6, 2), ol_dist_info char(24)""";
      case ITEM ->
          """
          i_id integer, i_im_id integer, i_name varchar(24), i_price decimal(5, 2),
          i_data varchar(50)""";
      case STOCK ->
          """
          s_w_id integer, s_i_id integer, s_quantity integer, s_dist_01 char(24), s_dist_02 char(24),
          s_dist_03 char(24), s_dist_04 char(24), s_dist_05 char(24), s_dist_06 char(24),
          s_dist_07 char(24), s_dist_08 char(24), s_dist_09 char(24), s_dist_10 char(24),
          s_ytd integer, s_order_cnt integer, s_remote_cnt integer, s_data varchar(50)""";
    };
  }

  private static List<Table.Index> index(String name, String... columns) {
    return List.of(new Table.Index(name, List.of(columns)));
  }
}
