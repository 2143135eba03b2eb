package dev.headroom.config.model;

import java.util.Set;

/** The facts, as results save them, that tell how much earlier runs added to the data. */
public final class DataUse {
  public static final String ORDERS = "orders since the load";
  public static final String LEDGER_COUNT = "the ledger's count";
  public static final Set<String> FACTS = Set.of(ORDERS, LEDGER_COUNT);

  private DataUse() {}
}
