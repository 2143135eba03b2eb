package dev.headroom.loadmodel;

import dev.headroom.text.Figures;

/** Each user waits for the reply, and pauses, before the next transaction. */
public enum ClosedLoop implements LoadModel {
  USERS;

  @Override
  public Words words() {
    return new Words("users", "users", "users", "Users", "users", "fewer than");
  }

  @Override
  public String describe(double pauseSeconds) {
    return pauseSeconds == 0
        ? "run flat out, with no keying or think time"
        : "pause %s s per transaction, so 1,000 of them ask for %s TPS"
            .formatted(Figures.number(pauseSeconds), Figures.number(1000 / pauseSeconds));
  }

  @Override
  public boolean hasUsers() {
    return true;
  }

  @Override
  public boolean boundsQueue() {
    return true;
  }

  /** The interactive response time law: N = X (Z + R). */
  @Override
  public double loadAt(double tps, double cycleSeconds) {
    return tps * cycleSeconds;
  }

  @Override
  public double gridPoints(double load) {
    return 1;
  }
}
