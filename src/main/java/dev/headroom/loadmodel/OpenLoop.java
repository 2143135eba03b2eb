package dev.headroom.loadmodel;

/** So many transactions arrive in a second, whether or not earlier ones were answered. */
public enum OpenLoop implements LoadModel {
  RATE;

  @Override
  public Words words() {
    return new Words("rate", "rates", "TPS", "Arrivals", "arrivals per second", "below");
  }

  @Override
  public String describe(double pauseSeconds) {
    return "come at random, answered or not; keying and think times do not apply";
  }

  @Override
  public boolean hasUsers() {
    return false;
  }

  @Override
  public boolean boundsQueue() {
    return false;
  }

  @Override
  public double loadAt(double tps, double cycleSeconds) {
    return tps;
  }

  /** A rate has four digits, and at most two decimals. */
  @Override
  public double gridPoints(double load) {
    return load >= 1000 ? 1 : load >= 100 ? 10 : 100;
  }
}
