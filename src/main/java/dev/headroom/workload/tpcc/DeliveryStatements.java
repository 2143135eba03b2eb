package dev.headroom.workload.tpcc;

import dev.headroom.db.DbConnection;
import dev.headroom.db.SqlScript;
import dev.headroom.db.StatementPipeline;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Delivery as statements: it claims an order in each district, and then bills them all. */
record DeliveryStatements(SqlScript sql) {
  private record Claim(int district, int order) {}

  private record Bill(int customer, BigDecimal amount) {}

  /** Tells how many districts had an order to deliver. */
  int run(DbConnection connection, int warehouse, int carrier) throws SQLException {
    List<Claim> claims = claim(connection, warehouse);
    StatementPipeline marks = connection.pipeline();
    List<Supplier<Bill>> bills = new ArrayList<>();
    for (Claim claim : claims) {
      marks.updateOne(sql.get("set-carrier"), carrier, warehouse, claim.district(), claim.order());
      marks.update(sql.get("date-lines"), warehouse, claim.district(), claim.order());
      bills.add(
          marks.one(
              sql.get("read-bill"),
              row -> new Bill(row.getInt(1), row.getBigDecimal(2)),
              warehouse,
              claim.district(),
              claim.order()));
    }
    marks.send();

    StatementPipeline charges = connection.pipeline();
    for (int index = 0; index < claims.size(); index++) {
      Bill bill = bills.get(index).get();
      charges.updateOne(
          sql.get("bill-customer"),
          bill.amount(),
          warehouse,
          claims.get(index).district(),
          bill.customer());
    }
    charges.commit();
    return claims.size();
  }

  /** One district after another, so that two Deliveries queue and do not deadlock. */
  private List<Claim> claim(DbConnection connection, int warehouse) throws SQLException {
    StatementPipeline search = connection.pipeline();
    List<Supplier<Integer>> oldest = new ArrayList<>();
    for (int district = 1; district <= Scale.DISTRICTS; district++) {
      oldest.add(
          search.one(sql.get("find-oldest-order"), row -> row.getInt(1), warehouse, district, 0));
    }
    search.send();

    List<Claim> claims = new ArrayList<>();
    for (int district = 1; district <= Scale.DISTRICTS; district++) {
      int order = oldest.get(district - 1).get();
      // Zero is none. Another Delivery may get there first; then look on.
      while (order != 0
          && connection.update(sql.get("delete-new-order"), warehouse, district, order) == 0) {
        order =
            connection.one(
                sql.get("find-oldest-order"), row -> row.getInt(1), warehouse, district, order);
      }
      if (order != 0) {
        claims.add(new Claim(district, order));
      }
    }
    return claims;
  }
}
