package dev.headroom.workload.tpcc.data;

import com.google.common.base.Joiner;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.ResultSets;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.table.TableLoader;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The twelve consistency conditions (3.3.2). Each query finds the rows that break one. */
final class Consistency {
  private static final int ROWS_SHOWN = 5;
  private static final List<String> CONDITIONS =
      List.of(
          "w_ytd is the sum of its districts' d_ytd",
          "d_next_o_id follows the district's last order and last new order",
          "a district's new orders have no gaps",
          "a district has as many order lines as its orders say",
          "an order has no carrier exactly when it is a new order",
          "an order has as many lines as it says",
          "a line has a delivery date exactly when its order has a carrier",
          "w_ytd is the sum of the warehouse's history",
          "d_ytd is the sum of the district's history",
          "c_balance is what was delivered less what was paid",
          "a district's delivered orders are the 2,100 loaded plus its deliveries",
          "c_balance plus c_ytd_payment is what was delivered");

  private Consistency() {}

  static void check(
      DbConnection connection,
      TableLoader loader,
      TpccNames names,
      int warehouses,
      Consumer<Dataset.Check> findings)
      throws SQLException {
    // Without this, emptied tables would meet every condition.
    List<String> wrong = wrongSizes(connection, loader, names, warehouses);
    findings.accept(finding("Sizes: the tables that never grow have all their rows", wrong));
    SqlScript queries = SqlScript.read(Consistency.class, "consistency.sql").map(names::in);
    for (int number = 1; number <= CONDITIONS.size(); number++) {
      String query = queries.get("condition-" + number);
      String name = "Condition " + number + ": " + CONDITIONS.get(number - 1);
      findings.accept(finding(name, connection.first(ROWS_SHOWN, query, Consistency::describe)));
    }
  }

  private static List<String> wrongSizes(
      DbConnection connection, TableLoader loader, TpccNames names, int warehouses)
      throws SQLException {
    List<String> wrong = new ArrayList<>();
    for (TpccTable table : TpccTable.OF_FIXED_SIZE) {
      String name = names.of(table).name();
      long expected = table.rowCount(warehouses);
      long found = loader.countRows(connection, names.of(table));
      if (found != expected) {
        wrong.add(
            name + " has " + Figures.count(found, "row") + ", not " + Figures.count(expected));
      }
    }
    return wrong;
  }

  /** The rows are Headroom's own, and hold nothing private. */
  private static Dataset.Check finding(String condition, List<String> rows) {
    return new Dataset.Check(condition, rows.stream().map(Secret::harmless).toList());
  }

  private static String describe(ResultSet row) throws SQLException {
    return Joiner.on(" ").withKeyValueSeparator("=").join(ResultSets.labelled(row));
  }
}
