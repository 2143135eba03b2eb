package dev.headroom.config.model;

/** What a load is counted in. */
public enum LoadUnit {
  /** A closed loop: each user waits for the reply, and pauses, before the next transaction. */
  USERS("users"),
  /** An open loop: so many transactions arrive in a second, answered or not. */
  RATE("TPS");

  /** Keeps a figure that is on the grid from being rounded off it. */
  private static final double ERROR = 1e-9;

  private final String symbol;

  LoadUnit(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  public Load of(double load) {
    return this == USERS ? new Load((int) Math.round(load), null) : new Load(null, load);
  }

  /** The least difference between two loads near this one: a user, or a rate's fourth digit. */
  public double grain(double load) {
    return 1 / perOne(load);
  }

  public double least() {
    return grain(0);
  }

  public double round(double load) {
    return Math.floor(load * perOne(load) + 0.5) / perOne(load);
  }

  public double floor(double load) {
    return Math.floor(load * perOne(load) + ERROR) / perOne(load);
  }

  public double ceil(double load) {
    return Math.ceil(load * perOne(load) - ERROR) / perOne(load) + 0.0;
  }

  private double perOne(double load) {
    return this == USERS || load >= 1000 ? 1 : load >= 100 ? 10 : 100;
  }
}
