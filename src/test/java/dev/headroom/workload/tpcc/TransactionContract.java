package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.db.DbConnection;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each transaction's effects, against values worked out by hand from the rules. */
interface TransactionContract {
  Bench bench();

  @Test
  default void newOrderPricesRestocksAndCountsARepeatedItemTwice() throws SQLException {
    Bench bench = bench();
    for (String setup :
        List.of(
            "update warehouse set w_tax = 0.1 where w_id = 1",
            "update district set d_tax = 0.05 where d_w_id = 1 and d_id = 3",
            "update customer set c_discount = 0.25, c_credit = 'GC' where c_w_id = 1 and c_d_id = 3 and c_id = 372",
            "update item set i_price = 19.99, i_name = 'kettle', i_data = 'anORIGINALone' where i_id = 7",
            "update item set i_price = 0.11, i_name = 'cup', i_data = 'original' where i_id = 8",
            "update stock set s_quantity = 14, s_ytd = 0, s_order_cnt = 0, s_remote_cnt = 0, s_data = 'ORIGINAL' where s_i_id in (7, 8)")) {
      bench.admin.execute(setup);
    }
    int order =
        bench.number("select d_next_o_id from district where d_w_id = 1 and d_id = 3").intValue();

    NewOrder.Screen screen =
        bench.client.newOrder(
            bench.connection,
            new NewOrder(
                1,
                3,
                372,
                List.of(
                    new NewOrder.Line(1, 7, 4),
                    new NewOrder.Line(1, 7, 1),
                    new NewOrder.Line(2, 8, 5))));

    // (79.96 + 19.99 + 0.55) × 0.75 × 1.15 = 86.68125
    assertThat(screen)
        .isEqualTo(
            new NewOrder.Screen(
                order,
                "PRICALLYOUGHT",
                "GC",
                new BigDecimal("86.68"),
                "kettle B 79.96;kettle B 19.99;cup G 0.55;"));
    // 14 − 4 = 10 stays; 10 − 1 + 91 = 100; 14 − 5 + 91 = 100
    assertThat(
            bench.rows(
                "select s_w_id, s_i_id, s_quantity, s_ytd, s_order_cnt, s_remote_cnt from stock where s_i_id in (7, 8) order by 1, 2"))
        .containsExactly("1 7 100 5 2 0", "1 8 14 0 0 0", "2 7 14 0 0 0", "2 8 100 5 1 1");
    assertThat(
            bench.rows(
                "select o_c_id, o_carrier_id, o_ol_cnt, o_all_local from orders join new_order on no_w_id = o_w_id and no_d_id = o_d_id"
                    + " and no_o_id = o_id where o_w_id = 1 and o_d_id = 3 and o_id = "
                    + order))
        .containsExactly("372 null 3 0");
    assertThat(
            bench.rows(
                "select ol_number, ol_supply_w_id, ol_amount, ol_delivery_d from order_line join stock on s_w_id = ol_supply_w_id and s_i_id = ol_i_id"
                    + " where s_dist_03 = ol_dist_info and ol_w_id = 1 and ol_d_id = 3 and ol_o_id = "
                    + order
                    + " order by 1"))
        .containsExactly("1 1 79.96 null", "2 1 19.99 null", "3 2 0.55 null");
    assertThat(bench.client.orderStatus(bench.connection, new CustomerChoice(1, 3, 372, "")))
        .containsExactly(
            new OrderLineStatus(372, order, 7, 4, new BigDecimal("79.96"), false),
            new OrderLineStatus(372, order, 7, 1, new BigDecimal("19.99"), false),
            new OrderLineStatus(372, order, 8, 5, new BigDecimal("0.55"), false));
  }

  @Test
  default void anUnknownItemUndoesTheOrderAfterItsValidLines() throws SQLException {
    Bench bench = bench();
    String state =
        "select d_next_o_id, s_order_cnt, (select count(*) from order_line where ol_w_id = 1 and ol_d_id = 4)"
            + " from district, stock where d_w_id = 1 and d_id = 4 and s_w_id = 1 and s_i_id = 9";
    List<String> before = bench.rows(state);

    NewOrder.Screen screen =
        bench.client.newOrder(
            bench.connection,
            new NewOrder(
                1,
                4,
                41,
                List.of(new NewOrder.Line(1, 9, 1), new NewOrder.Line(1, Inputs.UNKNOWN_ITEM, 1))));

    assertThat(screen.total()).isNull();
    assertThat(screen.lastName()).isEqualTo("BARPRESBAR");
    assertThat(screen.lines()).matches("\\w+ [BG] [\\d.]+;");
    assertThat(bench.rows(state))
        .isEqualTo(before)
        .singleElement()
        .asString()
        .startsWith(screen.order() + " ");
  }

  @Test
  default void paymentPicksTheMiddleNamesakeAndPaysTheTerminalsOwnWarehouse() throws SQLException {
    Bench bench = bench();
    String district = " where c_w_id = 2 and c_d_id = 5 and c_id ";
    bench.admin.execute(
        "update customer set c_last = 'SMITH', c_credit = 'BC', c_data = '"
            + "x".repeat(500)
            + "',"
            + " c_first = case c_id when 2001 then 'a' when 2002 then 'Z' when 2003 then 'b' else 'B' end"
            + district
            + "between 2001 and 2004");
    BigDecimal amount = new BigDecimal("1234.50");
    BigDecimal balance = bench.number("select c_balance from customer" + district + "= 2002");
    String totals =
        "select w_ytd + d_ytd from warehouse, district where w_id = 1 and d_w_id = 1 and d_id = 6";
    BigDecimal paid = bench.number(totals);

    Payment.Screen screen =
        bench.client.payment(
            bench.connection, new Payment(1, 6, new CustomerChoice(2, 5, 0, "SMITH"), amount));

    // In order B, Z, a, b, the middle of four is the second.
    String data = ("2002 5 2 6 1 1234.50|" + "x".repeat(500)).substring(0, 500);
    assertThat(screen)
        .isEqualTo(
            new Payment.Screen(2002, "SMITH", balance.subtract(amount), data.substring(0, 200)));
    assertThat(bench.rows("select c_data from customer" + district + "= 2002"))
        .containsExactly(data);
    assertThat(bench.number(totals).subtract(paid)).isEqualByComparingTo("2469");
    assertThat(
            bench.rows(
                "select h_c_id, h_c_d_id, h_c_w_id, h_data from history where h_w_id = 1 and h_d_id = 6 and h_amount = 1234.50"))
        .containsExactly(
            "2002 5 2 "
                + bench
                    .rows(
                        "select w_name, '  ', d_name from warehouse, district where w_id = 1 and d_w_id = 1 and d_id = 6")
                    .get(0));
  }

  @Test
  default void deliveryBillsTheOldestOrderOfEachDistrict() throws SQLException {
    Bench bench = bench();
    int order =
        bench
            .number("select min(no_o_id) from new_order where no_w_id = 2 and no_d_id = 9")
            .intValue();
    String lines = " from order_line where ol_w_id = 2 and ol_d_id = 9 and ol_o_id = " + order;
    String buyer =
        " from customer join orders on o_w_id = c_w_id and o_d_id = c_d_id and o_c_id = c_id where o_w_id = 2 and o_d_id = 9 and o_id = "
            + order;
    BigDecimal owed =
        bench.number("select c_balance" + buyer).add(bench.number("select sum(ol_amount)" + lines));

    assertThat(bench.client.delivery(bench.connection, 2, 7)).isEqualTo(10);

    assertThat(bench.rows("select c_balance, o_carrier_id" + buyer)).containsExactly(owed + " 7");
    assertThat(bench.number("select count(*) - count(ol_delivery_d)" + lines)).isZero();
    assertThat(
            bench
                .number("select min(no_o_id) from new_order where no_w_id = 2 and no_d_id = 9")
                .intValue())
        .isEqualTo(order + 1);
  }

  @Test
  default void deliverySkipsADistrictWithNothingWaiting() throws SQLException {
    Bench bench = bench();
    bench.admin.execute("update new_order set no_w_id = 9 where no_w_id = 1 and no_d_id = 2");
    try {
      assertThat(bench.client.delivery(bench.connection, 1, 1)).isEqualTo(9);
    } finally {
      bench.admin.execute("update new_order set no_w_id = 1 where no_w_id = 9");
    }
  }

  @Test
  default void stockLevelCountsDistinctItemsOfTheLastTwentyOrdersBelowTheThreshold()
      throws SQLException {
    Bench bench = bench();
    for (int order = 0; order < 21; order++) {
      // Item 100 is only in the order that falls out of the twenty.
      int item = order == 0 ? 100 : order == 1 ? 101 : 102;
      bench.client.newOrder(
          bench.connection,
          new NewOrder(
              1, 8, 1, List.of(new NewOrder.Line(1, item, 1), new NewOrder.Line(2, 103, 1))));
    }
    bench.admin.execute(
        "update stock set s_quantity = case when s_w_id = 1 and s_i_id = 103 then 15 else 14 end where s_i_id between 100 and 103");

    assertThat(bench.client.stockLevel(bench.connection, 1, 8, 15)).isEqualTo(2);
  }

  @Test
  default void aMissingRowFailsTheTransactionAndLeavesNothing() throws SQLException {
    Bench bench = bench();
    String state =
        "select (select sum(c_payment_cnt) from customer), (select sum(d_ytd) + sum(d_next_o_id) from district), (select s_ytd from stock where s_w_id = 1 and s_i_id = 1)";
    List<String> before = bench.rows(state);

    for (DbConnection.Work work :
        List.<DbConnection.Work>of(
            () ->
                bench.client.payment(
                    bench.connection,
                    new Payment(1, 11, new CustomerChoice(1, 1, 1, ""), BigDecimal.TEN)),
            () ->
                bench.client.payment(
                    bench.connection,
                    new Payment(1, 1, new CustomerChoice(1, 1, 0, "NOBODY"), BigDecimal.TEN)),
            () ->
                bench.client.newOrder(
                    bench.connection,
                    new NewOrder(1, 1, 3001, List.of(new NewOrder.Line(1, 1, 1)))))) {
      assertThatThrownBy(work::run).isInstanceOf(SQLException.class);
      assertThat(bench.connection.recover()).isTrue();
    }

    assertThat(bench.rows(state)).isEqualTo(before);
  }
}
