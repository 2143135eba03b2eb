package dev.headroom.estimator;

import dev.headroom.loadmodel.LoadModel;

/**
 * Who sends the load, as far as that shapes a queue.
 *
 * @param pauseSeconds the mean of keying and thinking together
 */
public record Clients(LoadModel by, double pauseSeconds, int connections) {
  /** The law holds for a full pool, but a slow one idles now and then even at its cutoff. */
  public double lessIdling(double loadByLaw, double waitSeconds) {
    double waiting = loadByLaw / loadAt(1, waitSeconds) * waitSeconds;
    return loadByLaw * waiting / (waiting + QueueReplay.HALF_BUSY_WAIT);
  }

  /** The load that gives a throughput at a response time. */
  public double loadAt(double tps, double responseSeconds) {
    return by.loadAt(tps, pauseSeconds + responseSeconds);
  }
}
