package dev.headroom.estimator;

import dev.headroom.loadmodel.LoadModel;

/**
 * Who sends the load, as far as that shapes a queue.
 *
 * @param pauseSeconds the mean of keying and thinking together
 */
public record Clients(LoadModel by, double pauseSeconds, int connections) {
  /** The load that gives a throughput at a response time. */
  public double loadAt(double tps, double responseSeconds) {
    return by.loadAt(tps, pauseSeconds + responseSeconds);
  }
}
