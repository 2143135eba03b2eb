package dev.headroom.analysis.trust;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.DataUse;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.db.engine.Engines;
import dev.headroom.result.BackendResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the backends that were reached ran under. In a fair comparison, none of it differs. */
public record Conditions(List<String> backends, List<Condition> all) {
  /** {@code values} has, for each backend, those that it had from repeat to repeat. */
  public record Condition(
      String name, boolean durability, boolean varied, List<List<String>> values) {}

  /** The conditions of durability come first. */
  public static Conditions of(Study study) {
    List<Assessment> reached =
        study.backends().stream().filter(each -> each.backend().setup().isPresent()).toList();
    List<Map<String, List<String>>> columns =
        reached.stream().map(each -> values(each.backend())).toList();
    List<Condition> all = new ArrayList<>();
    for (String name :
        columns.stream().flatMap(each -> each.keySet().stream()).distinct().toList()) {
      List<List<String>> values =
          columns.stream().map(column -> column.getOrDefault(name, List.of())).toList();
      all.add(
          new Condition(
              name,
              Engines.durabilitySetting(name).isPresent(),
              reached.stream().anyMatch(each -> each.given().varies(name))
                  // That variants start from used data is a finding of its own.
                  || (DataUse.FACTS.contains(name) && study.areOneBackend()),
              values));
    }
    all.sort(Comparator.comparing(condition -> !condition.durability()));
    return new Conditions(reached.stream().map(Assessment::name).toList(), all);
  }

  /**
   * The conditions that differ, and not on purpose. A setting that only one engine or version has
   * is covered by the server's name and version.
   */
  public List<Condition> differing() {
    return all.stream()
        .filter(each -> !each.varied())
        .filter(each -> comparable(each).filter(values -> !values.isEmpty()).distinct().count() > 1)
        .toList();
  }

  private static Stream<List<String>> comparable(Condition condition) {
    UnaryOperator<String> form =
        Secret.comparable(condition.values().stream().flatMap(List::stream));
    return condition.values().stream().map(values -> values.stream().map(form).toList());
  }

  Optional<Caution> caution() {
    boolean durability = differing().stream().anyMatch(Condition::durability);
    List<String> names =
        differing().stream()
            .filter(each -> each.durability() == durability)
            .map(Condition::name)
            .toList();
    return Optional.<Caution>of(new Caution.UnlikeConditions(names, durability))
        .filter(any -> !names.isEmpty());
  }

  private static Map<String, List<String>> values(BackendResult backend) {
    return backend
        .setups()
        .flatMap(setup -> Stream.of(setup.server(), setup.facts()))
        .flatMap(known -> known.entrySet().stream())
        .distinct()
        .collect(
            groupingBy(
                Map.Entry::getKey, LinkedHashMap::new, mapping(Map.Entry::getValue, toList())));
  }
}
