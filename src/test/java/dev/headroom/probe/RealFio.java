package dev.headroom.probe;

import static org.junit.jupiter.api.Assumptions.abort;

/** The condition of the tests that run fio. */
public final class RealFio {
  private RealFio() {}

  public static void assume() {
    try {
      LocalVolume.requireFio();
    } catch (ProbeException e) {
      if (System.getenv("HEADROOM_TEST_FIO") != null) {
        throw e;
      }
      abort(e.getMessage());
    }
  }
}
