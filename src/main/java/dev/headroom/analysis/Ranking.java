package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The best backend against the first; or against the weakest, if it does not beat the first. */
public record Ranking(ComparedBackend best, @Nullable ComparedBackend rival) {
  /** Empty if none has a cutoff. The rival is null if only one has. */
  public static Optional<Ranking> of(ComparedResults results) {
    List<ComparedBackend> answered =
        results.backends().stream().filter(each -> each.cutoff().answered()).toList();
    Comparator<ComparedBackend> byLoad = Comparator.comparingDouble(each -> each.cutoff().least());
    if (answered.isEmpty()) {
      return Optional.empty();
    }
    ComparedBackend first = answered.get(0);
    ComparedBackend best = Collections.max(answered, byLoad);
    ComparedBackend weakest =
        answered.stream()
            .filter(each -> each.position() != best.position())
            .min(byLoad)
            .orElse(null);
    return Optional.of(
        new Ranking(best, new Contrast(first.cutoff(), best.cutoff()).differs() ? first : weakest));
  }

  public Contrast contrast() {
    return new Contrast(requireNonNull(rival).cutoff(), best.cutoff());
  }
}
