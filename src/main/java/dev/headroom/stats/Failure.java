package dev.headroom.stats;

/**
 * Why a transaction failed.
 *
 * @param message without secrets
 * @param remedy empty if there is no general one
 */
public record Failure(String message, Cause cause, String remedy) {
  public enum Cause {
    /** More users bring it about, as with a time-out or a deadlock. */
    LOAD,
    /** The server cannot do the work at any load, as with a full disk. */
    SERVER,
    /** Headroom ran out of memory. */
    HEADROOM,
    /** Only trying other loads can tell. */
    UNKNOWN
  }

  public static final Failure OUT_OF_MEMORY =
      new Failure(
          "Headroom ran out of memory",
          Cause.HEADROOM,
          "give Java more, as with JDK_JAVA_OPTIONS=-Xmx4g");

  public static Failure ofLoad(String message) {
    return new Failure(message, Cause.LOAD, "");
  }
}
