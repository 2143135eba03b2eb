package dev.headroom.workload.tpcc.data;

/** The sizes that the specification fixes (4.3.3.1). */
public final class Scale {
  public static final int ITEMS = 100_000;
  public static final int DISTRICTS = 10;

  /** The customers of a district, and also the number of orders that it starts with. */
  static final int CUSTOMERS = 3_000;

  static final int DELIVERED_ORDERS = 2_100;
  public static final int MIN_LINES = 5;
  public static final int MAX_LINES = 15;

  private static final long BYTES_PER_WAREHOUSE = 100_000_000;
  private static final long ITEM_BYTES = 13_000_000;

  private Scale() {}

  /** Roughly what a fresh load takes on disk. */
  public static long bytesOf(int warehouses) {
    return warehouses * BYTES_PER_WAREHOUSE + ITEM_BYTES;
  }
}
