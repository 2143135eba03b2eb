package dev.headroom.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The variance alone, on series whose true mean is zero. */
class BatchMeansTest {
  private static final int SERIES = 1000;
  private static final int SECONDS = 1000;

  /** A batch has 100 seconds, and the noise remembers about so many. */
  @ParameterizedTest
  @CsvSource({"0, 0.94, 0.985", "10, 0.94, 0.985", "30, 0.92, 0.98", "100, 0.87, 0.97"})
  void theIntervalHoldsTheMeanOfCorrelatedNoise(double memory, double least, double most) {
    SplittableRandom random = new SplittableRandom(1);
    double kept = Math.exp(-1 / memory);
    int held = 0;
    for (int series = 0; series < SERIES; series++) {
      double[] values = random.doubles(2 * SECONDS, -1, 1).toArray();
      for (int t = 1; t < values.length; t++) {
        values[t] += kept * values[t - 1];
      }
      double[] means = BatchMeans.of(Arrays.copyOfRange(values, SECONDS, 2 * SECONDS), 10);
      held += Math.abs(StatUtils.mean(means)) <= BatchMeans.margin(means) ? 1 : 0;
    }

    assertThat((double) held / SERIES).isBetween(least, most);
  }

  @Test
  void rareLargeValuesLeaveMoreRoomAbove() {
    assertThat(BatchMeans.skewFactor(new double[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 9}))
        .isGreaterThan(1.5);
    assertThat(BatchMeans.skewFactor(new double[] {9, 9, 9, 9, 9, 9, 9, 9, 9, 0})).isEqualTo(1);
  }

  @Test
  void oneBatchTellsNothing() {
    assertThat(BatchMeans.margin(new double[] {1})).isInfinite();
  }
}
