package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.expr.Scope;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables that pgbench's clients have before a script starts. Thread-safe. */
final class ClientVariables {
  private final Set<String> inherited = new HashSet<>();

  /** Only for users whose scripts set what a later run reads. */
  private final Map<Integer, Map<String, @Nullable Object>> byUser = new ConcurrentHashMap<>();

  ClientVariables(CustomPlan plan) {
    plan.transactions().stream()
        .flatMap(each -> Stream.ofNullable(each.pgbench()))
        .forEach(script -> inherited.addAll(script.inherited()));
  }

  void addTo(Scope scope) {
    CustomPlan.Pgbench.SEEDS.forEach(name -> scope.values.putIfAbsent(name, scope.seed));
    scope.values.putIfAbsent(CustomPlan.Pgbench.SCALE, 1L);
    scope.values.putIfAbsent(CustomPlan.Pgbench.CLIENT, (long) scope.user);
    scope.values.putAll(byUser.getOrDefault(scope.user, Map.of()));
  }

  void keep(int user, Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
    for (String name : inherited) {
      if (after.containsKey(name)
          && !(before.containsKey(name) && Objects.equals(before.get(name), after.get(name)))) {
        byUser
            .computeIfAbsent(user, first -> Collections.synchronizedMap(new HashMap<>()))
            .put(name, after.get(name));
      }
    }
  }
}
