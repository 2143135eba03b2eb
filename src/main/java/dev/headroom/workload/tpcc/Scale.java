package dev.headroom.workload.tpcc;

/** The sizes that the specification fixes (4.3.3.1). */
final class Scale {
  static final int ITEMS = 100_000;
  static final int DISTRICTS = 10;

  /** In a district, and also the number of orders that it starts with. */
  static final int CUSTOMERS = 3_000;

  static final int DELIVERED_ORDERS = 2_100;
  static final int MIN_LINES = 5;
  static final int MAX_LINES = 15;

  private Scale() {}
}
