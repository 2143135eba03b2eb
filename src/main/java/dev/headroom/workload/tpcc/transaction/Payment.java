package dev.headroom.workload.tpcc.transaction;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The inputs of a Payment (2.5.1). The warehouse and district are the terminal's. */
public record Payment(int warehouse, int district, CustomerChoice customer, BigDecimal amount) {
  /** What the terminal shows of the customer; {@code data} is empty unless the credit is bad. */
  public record Screen(int customer, String lastName, BigDecimal balance, String data) {
    static Screen read(ResultSet row) throws SQLException {
      return new Screen(row.getInt(1), row.getString(2), row.getBigDecimal(3), row.getString(4));
    }
  }
}
