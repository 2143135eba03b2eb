package dev.headroom.stats;

/**
 * How the generator itself fared. The times add up.
 *
 * @param cpuMicros processor time, divided by the cores that it may use
 * @param gcMicros pauses for garbage collection
 * @param frozenMicros time in which it could not run at all, whatever the cause
 */
public record ProcessUsage(long cpuMicros, long gcMicros, long frozenMicros) {
  public static final ProcessUsage NONE = new ProcessUsage(0, 0, 0);

  /** Of the cores that it may use. */
  public double cpuShare(int seconds) {
    return cpuMicros / 1e6 / seconds;
  }

  public ProcessUsage plus(ProcessUsage other) {
    return new ProcessUsage(
        cpuMicros + other.cpuMicros, gcMicros + other.gcMicros, frozenMicros + other.frozenMicros);
  }
}
