package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.result.Cutoff;
import dev.headroom.search.steps.History;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitReviewTest {
  @Test
  void noLimitBreaksBeforeEitherEndOfTheCutoff() {
    List<Limit> limits =
        List.of(
            new Limit(Metric.P95, List.of(), 150),
            new Limit(Metric.P99, List.of(), 200),
            new Limit(Metric.MEAN, List.of(), 100));
    List<Cutoff> alone =
        List.of(
            Cutoff.found(OpenLoop.RATE, 1100, 1070, 1500),
            Cutoff.found(OpenLoop.RATE, 1110, 1105, 1120),
            Cutoff.found(OpenLoop.RATE, 1400, 1000, 1600));

    Cutoff reviewed =
        new LimitReview(History.empty(), new CutoffRule(limits, 0.01, null), alone::get)
            .of(alone.get(0).boundBy(limits.get(0)));

    assertThat(reviewed.basis().limits())
        .extracting(each -> each.cutoff().low(), each -> each.cutoff().high())
        .containsExactly(tuple(1070.0, 1500.0), tuple(1105.0, 1500.0), tuple(1070.0, 1600.0));
  }
}
