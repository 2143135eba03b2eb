package dev.headroom.workload.tpcc.transaction;

import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.List;

/** The five transactions. Each call is one database transaction, ended before it returns. */
public interface TpccClient {
  NewOrder.Screen newOrder(DbConnection connection, NewOrder input) throws SQLException;

  Payment.Screen payment(DbConnection connection, Payment input) throws SQLException;

  List<OrderLineStatus> orderStatus(DbConnection connection, CustomerChoice customer)
      throws SQLException;

  /** Tells how many of the ten districts had an order to deliver. */
  int delivery(DbConnection connection, int warehouse, int carrier) throws SQLException;

  /** Tells how many recently sold items have less stock than the threshold. */
  int stockLevel(DbConnection connection, int warehouse, int district, int threshold)
      throws SQLException;
}
