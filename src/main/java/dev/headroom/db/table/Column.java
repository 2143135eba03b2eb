package dev.headroom.db.table;

import java.sql.JDBCType;
import java.util.Locale;

/** A column; {@code size} and {@code scale} are zero where the type has none. */
public record Column(String name, JDBCType type, int size, int scale, boolean nullable) {
  public static Column integer(String name) {
    return new Column(name, JDBCType.INTEGER, 0, 0, false);
  }

  public static Column bigint(String name) {
    return new Column(name, JDBCType.BIGINT, 0, 0, false);
  }

  public static Column decimal(String name, int precision, int scale) {
    return new Column(name, JDBCType.DECIMAL, precision, scale, false);
  }

  public static Column fixed(String name, int length) {
    return new Column(name, JDBCType.CHAR, length, 0, false);
  }

  public static Column varchar(String name, int length) {
    return new Column(name, JDBCType.VARCHAR, length, 0, false);
  }

  public static Column timestamp(String name) {
    return new Column(name, JDBCType.TIMESTAMP, 0, 0, false);
  }

  public Column orNull() {
    return new Column(name, type, size, scale, true);
  }

  public boolean isText() {
    return type == JDBCType.CHAR || type == JDBCType.VARCHAR;
  }

  public boolean isTime() {
    return type == JDBCType.TIMESTAMP;
  }

  public String standardType() {
    String measures = type == JDBCType.DECIMAL ? size + ", " + scale : Integer.toString(size);
    return type.getName().toLowerCase(Locale.ROOT) + (size == 0 ? "" : "(" + measures + ")");
  }
}
