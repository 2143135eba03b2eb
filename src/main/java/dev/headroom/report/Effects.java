package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.Contrast;
import dev.headroom.analysis.Ranking;
import dev.headroom.analysis.SettingEffect;
import dev.headroom.config.model.Variant;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** The cutoff against each setting that was varied. */
record Effects(ComparedResults results) {
  private static final int MOST_NAMED = 2;

  /** Names the best, or those that cannot be told from it. */
  String sentence(Ranking ranking) {
    ComparedBackend best = ranking.best();
    String serves = CutoffText.brief(best.cutoff()) + " " + results.by().symbol();
    List<ComparedBackend> alike = ranking.alike();
    if (alike.isEmpty()) {
      Contrast lead = results.contrast(Ranking.ranked(results).get(1), best);
      return "%s serves the most: %s, which is %s than the second best"
          .formatted(label(best), serves, CutoffText.outcome(lead));
    }
    if (alike.size() + 1 == Ranking.ranked(results).size()) {
      return "No difference was shown between the %s variants; the highest serves %s"
          .formatted(alike.size() + 1, serves);
    }
    return "%s serves the most, %s, and %s cannot be told from it"
        .formatted(
            label(best),
            serves,
            alike.size() > MOST_NAMED
                ? alike.size() + " other variants"
                : alike.stream().map(this::label).collect(Figures.listing()));
  }

  /** Without its backend's name, if all have the same. */
  String label(ComparedBackend each) {
    return each.backend()
        .variant()
        .filter(any -> results.areOneBackend())
        .map(Variant::label)
        .orElse(each.name());
  }

  Block summary() {
    return Block.section(
        "What each setting does",
        charts(),
        Block.bullets(
            SettingEffect.of(results).stream()
                .filter(effect -> !effect.others().isEmpty())
                .map(Effects::describe)));
  }

  private Block charts() {
    return Chart.row(SettingEffect.of(results).stream().map(this::chart));
  }

  private static String describe(SettingEffect effect) {
    return effect.others().entrySet().stream()
        .map(
            other ->
                "%s: %s%s"
                    .formatted(
                        other.getKey(),
                        CutoffText.outcome(other.getValue()),
                        CutoffText.toSettle(other.getValue())))
        .collect(
            joining(
                ". With ",
                "%s, against %s. With "
                    .formatted(Variant.setting(effect.key()), effect.valueOf(effect.best())),
                "."));
  }

  private Chart chart(SettingEffect effect) {
    List<Chart.Series> lines = new ArrayList<>();
    effect
        .lines()
        .forEach(
            (rest, variants) -> {
              List<Chart.Point> points =
                  variants.stream()
                      .filter(each -> each.cutoff().served().isPresent())
                      .map(
                          each ->
                              Plot.cutoff(
                                  effect.values().indexOf(effect.valueOf(each)), each.cutoff()))
                      .toList();
              lines.add(Plot.through(rest.isEmpty() ? "cutoff" : rest, lines.size(), points));
            });
    String setting = Variant.setting(effect.key());
    return Chart.lines(
        "Cutoff against " + setting,
        Chart.Axis.named(setting, effect.values()),
        Plot.load(results.by()),
        lines,
        List.of());
  }
}
