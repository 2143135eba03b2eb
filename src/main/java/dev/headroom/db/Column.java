package dev.headroom.db;

/** A column; {@code size} and {@code scale} are zero where the type has none. */
public record Column(String name, Type type, int size, int scale, boolean nullable) {
  public enum Type {
    INTEGER,
    BIGINT,
    DECIMAL,
    CHAR,
    VARCHAR,
    TIMESTAMP
  }

  public static Column integer(String name) {
    return new Column(name, Type.INTEGER, 0, 0, false);
  }

  public static Column bigint(String name) {
    return new Column(name, Type.BIGINT, 0, 0, false);
  }

  public static Column decimal(String name, int precision, int scale) {
    return new Column(name, Type.DECIMAL, precision, scale, false);
  }

  public static Column fixed(String name, int length) {
    return new Column(name, Type.CHAR, length, 0, false);
  }

  public static Column varchar(String name, int length) {
    return new Column(name, Type.VARCHAR, length, 0, false);
  }

  public static Column timestamp(String name) {
    return new Column(name, Type.TIMESTAMP, 0, 0, false);
  }

  public Column orNull() {
    return new Column(name, type, size, scale, true);
  }

  public boolean isText() {
    return type == Type.CHAR || type == Type.VARCHAR;
  }

  public String standardType() {
    return switch (type) {
      case INTEGER -> "integer";
      case BIGINT -> "bigint";
      case DECIMAL -> "decimal(" + size + ", " + scale + ")";
      case CHAR -> "char(" + size + ")";
      case VARCHAR -> "varchar(" + size + ")";
      case TIMESTAMP -> "timestamp";
    };
  }
}
