package dev.headroom.workload.tpcc.transaction;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SqlScript;
import java.sql.SQLException;
import java.util.List;

/** Each transaction as one call of a stored procedure: one round trip, commit included. */
public record ProcedureClient(SqlScript sql) implements TpccClient {

  @Override
  public NewOrder.Screen newOrder(DbConnection connection, NewOrder input) throws SQLException {
    return connection.one(
        sql.get("call-new-order"),
        row ->
            new NewOrder.Screen(
                row.getInt(1),
                row.getString(2),
                row.getString(3),
                row.getBigDecimal(4),
                row.getString(5)),
        input.warehouse(),
        input.district(),
        input.customer(),
        encode(input.lines()));
  }

  @Override
  public Payment.Screen payment(DbConnection connection, Payment input) throws SQLException {
    CustomerChoice customer = input.customer();
    return connection.one(
        sql.get("call-payment"),
        Payment.Screen::read,
        input.warehouse(),
        input.district(),
        customer.warehouse(),
        customer.district(),
        customer.id(),
        customer.lastName(),
        input.amount());
  }

  @Override
  public List<OrderLineStatus> orderStatus(DbConnection connection, CustomerChoice customer)
      throws SQLException {
    return connection.query(
        sql.get("call-order-status"),
        OrderLineStatus::read,
        customer.warehouse(),
        customer.district(),
        customer.id(),
        customer.lastName());
  }

  @Override
  public int delivery(DbConnection connection, int warehouse, int carrier) throws SQLException {
    return connection.one(sql.get("call-delivery"), row -> row.getInt(1), warehouse, carrier);
  }

  @Override
  public int stockLevel(DbConnection connection, int warehouse, int district, int threshold)
      throws SQLException {
    return connection.one(
        sql.get("call-stock-level"), row -> row.getInt(1), warehouse, district, threshold);
  }

  /**
   * Fourteen digits a line: six of supplier, six of item, two of quantity. Engines have no array
   * type in common, but all of them can cut a string.
   */
  private static String encode(List<NewOrder.Line> lines) {
    StringBuilder text = new StringBuilder(15 * lines.size());
    for (NewOrder.Line line : lines) {
      int start = text.length();
      // The leading 1 keeps the zeros.
      text.append(
              100_000_000_000_000L
                  + line.supplier() * 100_000_000L
                  + line.item() * 100L
                  + line.quantity())
          .deleteCharAt(start);
    }
    return text.toString();
  }
}
