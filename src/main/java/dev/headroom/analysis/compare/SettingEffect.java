package dev.headroom.analysis.compare;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Variant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one varied setting does to the cutoff.
 *
 * @param variants one backend's variants that have an answer, in the order written
 * @param best the variant with the highest cutoff
 */
public record SettingEffect(String key, List<Assessment> variants, Assessment best) {
  /** One for each setting of each backend that varies any, if two of its values have an answer. */
  public static List<SettingEffect> of(Study study) {
    Map<List<String>, List<Assessment>> families =
        study.ranked().stream()
            .filter(each -> each.backend().variant().isPresent())
            .collect(
                groupingBy(
                    each -> List.of(each.source().label(), variant(each).of()),
                    LinkedHashMap::new,
                    toList()));
    List<SettingEffect> effects = new ArrayList<>();
    for (List<Assessment> ranked : families.values()) {
      List<Assessment> inOrder =
          ranked.stream().sorted(comparingInt(Assessment::position)).toList();
      for (String key : variant(ranked.get(0)).values().keySet()) {
        effects.add(new SettingEffect(key, inOrder, ranked.get(0)));
      }
    }
    return effects.stream().filter(effect -> effect.values().size() > 1).toList();
  }

  public List<String> values() {
    return variants.stream().map(this::valueOf).distinct().toList();
  }

  public String valueOf(Assessment each) {
    return variant(each).values().getOrDefault(key, "");
  }

  /** The label of a variant's other settings. */
  public String rest(Assessment each) {
    return new Variant("", Maps.filterKeys(variant(each).values(), name -> !key.equals(name)))
        .label();
  }

  /** The variants that differ from the best in this setting alone. */
  public List<Assessment> alternatives() {
    return variants.stream()
        .filter(each -> each.position() != best.position() && rest(each).equals(rest(best)))
        .toList();
  }

  private static Variant variant(Assessment each) {
    return each.backend().variant().orElseThrow();
  }
}
