package dev.headroom.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.loadmodel.ClosedLoop;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepeatsTest {
  @Test
  void theIntervalIsStudentsAcrossTheRuns() {
    // The deviation is 500, and t is 4.303 for two degrees of freedom: 4.303 × 500 / √3 = 1,242.
    assertThat(
            Repeats.combine(
                List.of(
                    Cutoff.found(ClosedLoop.USERS, 9_500, 9_400, 9_600),
                    Cutoff.found(ClosedLoop.USERS, 10_000, 9_900, 10_100),
                    Cutoff.found(ClosedLoop.USERS, 10_500, 10_400, 10_600))))
        .isEqualTo(Cutoff.found(ClosedLoop.USERS, 10_000, 8_757, 11_243));
  }

  @Test
  void runsThatAgreeExactlyKeepTheirBracket() {
    assertThat(
            Repeats.combine(
                Collections.nCopies(3, Cutoff.found(ClosedLoop.USERS, 1_000, 900, 1_200))))
        .isEqualTo(Cutoff.found(ClosedLoop.USERS, 1_000, 900, 1_200));
  }

  @Test
  void edgesKeepTheWeakerClaimAndMixedOutcomesGiveNoNumber() {
    assertThat(
            Repeats.combine(
                List.of(
                    Cutoff.atLeast(ClosedLoop.USERS, 400), Cutoff.atLeast(ClosedLoop.USERS, 100))))
        .isEqualTo(Cutoff.atLeast(ClosedLoop.USERS, 100));
    assertThat(
            Repeats.combine(
                List.of(Cutoff.below(ClosedLoop.USERS, 100), Cutoff.below(ClosedLoop.USERS, 400))))
        .isEqualTo(Cutoff.below(ClosedLoop.USERS, 400));
    assertThat(
            Repeats.combine(
                List.of(
                    Cutoff.found(ClosedLoop.USERS, 90, 80, 100),
                    Cutoff.atLeast(ClosedLoop.USERS, 100))))
        .isEqualTo(
            Cutoff.unknown(
                ClosedLoop.USERS,
                new CutoffReason.RepeatsDisagree(
                    List.of(Cutoff.Outcome.FOUND, Cutoff.Outcome.ABOVE_RANGE))));
  }
}
