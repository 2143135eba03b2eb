package dev.headroom.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The test for a change alone, on 16 levels with noise of 1%. */
class ChangePointTest {
  private final Random random = new Random(1);

  private List<ChangePoint> find(IntToDoubleFunction level) {
    return Stream.generate(
            () ->
                ChangePoint.find(
                    IntStream.range(0, 16)
                        .mapToDouble(i -> level.applyAsDouble(i) + 0.01 * random.nextGaussian())
                        .toArray()))
        .limit(200)
        .filter(ChangePoint::isSignificant)
        .toList();
  }

  @Test
  void noiseIsSeldomAChange() {
    assertThat(find(i -> 0)).hasSizeLessThanOrEqualTo(20);
  }

  @Test
  void aSuddenFallIsPlacedAndSized() {
    assertThat(find(i -> i < 5 ? 0.3 : 0))
        .hasSize(200)
        .allSatisfy(
            change -> {
              assertThat(change.end()).isEqualTo(5);
              assertThat(change.size()).isCloseTo(-0.3, within(0.03));
            });
  }

  @Test
  void aWarmUpEndsWhenLittleOfItIsLeft() {
    assertThat(find(i -> -0.3 * Math.exp(-i / 2.0)))
        .hasSize(200)
        .allMatch(change -> change.end() >= 6 && change.end() <= 10);
  }

  @Test
  void aTrendGoesOn() {
    assertThat(find(i -> -0.01 * i))
        .filteredOn(change -> change.end() == 16)
        .hasSizeGreaterThanOrEqualTo(190);
  }

  @Test
  void aSlowPhaseThatEndedIsNoChange() {
    assertThat(find(i -> i >= 6 && i < 10 ? -0.3 : 0)).isEmpty();
  }
}
