package dev.headroom.workload.tpcc.transaction;

import com.google.common.collect.Lists;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.StatementPipeline;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.workload.tpcc.data.Scale;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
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

  /**
   * Two Deliveries queue for the first district's order, and so do not deadlock over the others,
   * which can then be claimed together.
   */
  private List<Claim> claim(DbConnection connection, int warehouse) throws SQLException {
    List<Claim> oldest = findOldest(connection, warehouse);
    List<Claim> claims = new ArrayList<>();
    int tried = 0;
    while (claims.isEmpty() && tried < oldest.size()) {
      claimTogether(connection, warehouse, List.of(oldest.get(tried++)), claims);
    }
    claimTogether(connection, warehouse, oldest.subList(tried, oldest.size()), claims);
    return claims;
  }

  /** The oldest order of each district. An order of zero is none. */
  private List<Claim> findOldest(DbConnection connection, int warehouse) throws SQLException {
    StatementPipeline search = connection.pipeline();
    List<Supplier<Claim>> oldest = new ArrayList<>();
    for (int each = 1; each <= Scale.DISTRICTS; each++) {
      int district = each;
      oldest.add(
          search.one(
              sql.get("find-oldest-order"),
              row -> new Claim(district, row.getInt(1)),
              warehouse,
              district,
              0));
    }
    search.send();
    return Lists.transform(oldest, Supplier::get);
  }

  private void claimTogether(
      DbConnection connection, int warehouse, List<Claim> wanted, List<Claim> claims)
      throws SQLException {
    StatementPipeline deletes = connection.pipeline();
    Map<Claim, IntSupplier> deleted = new LinkedHashMap<>();
    for (Claim claim : wanted) {
      if (claim.order() != 0) {
        deleted.put(
            claim,
            deletes.count(sql.get("delete-new-order"), warehouse, claim.district(), claim.order()));
      }
    }
    deletes.send();
    for (Map.Entry<Claim, IntSupplier> each : deleted.entrySet()) {
      Claim claim =
          each.getValue().getAsInt() > 0
              ? each.getKey()
              : claimNext(connection, warehouse, each.getKey());
      if (claim.order() != 0) {
        claims.add(claim);
      }
    }
  }

  /** Another Delivery got there first, so it looks on. */
  private Claim claimNext(DbConnection connection, int warehouse, Claim lost) throws SQLException {
    int order = lost.order();
    do {
      order =
          connection.one(
              sql.get("find-oldest-order"),
              row -> row.getInt(1),
              warehouse,
              lost.district(),
              order);
    } while (order != 0
        && connection.update(sql.get("delete-new-order"), warehouse, lost.district(), order) == 0);
    return new Claim(lost.district(), order);
  }
}
