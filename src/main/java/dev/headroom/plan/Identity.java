package dev.headroom.plan;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Compares saved settings by what they mean, so that neither their spelling nor the release that
 * saved them makes two workloads differ.
 */
public final class Identity {
  private static final String SQL_STYLE = "tpcc.sql";
  private static final Pattern PARAM =
      Pattern.compile("custom\\.transactions\\..+\\.params\\.[^.]+");
  private static final Pattern WEIGHT =
      Pattern.compile("tpcc\\.mix\\..+|custom\\.transactions\\..+(?<!\\.params)\\.weight");
  private static final Pattern NAMED =
      Pattern.compile("^(backends|custom\\.transactions)\\..+(?=\\.[^.]+$)");
  private static final Pattern GIVEN =
      Pattern.compile("name|.*\\.(name|url|sql|warehouses|weight)");

  /** From the reader itself, so that a new key's default needs no second home. */
  private static final Map<String, String> DEFAULTS =
      defaults("tpcc: {warehouses: 1}", "custom: {transactions: [{name: any, sql: select 1}]}");

  private Identity() {}

  /** The paths of the settings that are not the same in all. */
  public static List<String> differences(List<Map<String, String>> workloads) {
    return workloads.stream()
        .flatMap(settings -> settings.keySet().stream())
        .distinct()
        .filter(
            path ->
                workloads.stream().map(settings -> settings.get(path)).distinct().count() > 1
                    || WEIGHT.matcher(path).matches())
        .filter(
            path ->
                workloads.stream().map(settings -> meaning(settings, path)).distinct().count() > 1)
        .toList();
  }

  private static Optional<?> meaning(Map<String, String> settings, String path) {
    String text = settings.get(path);
    if (text == null) {
      return path.equals(SQL_STYLE)
          ? sqlStyle(settings)
          : Optional.ofNullable(DEFAULTS.get(NAMED.matcher(path).replaceFirst("$1.any")));
    }
    try {
      if (PARAM.matcher(path).matches()) {
        return Optional.of(ParamParser.parse(text, Path.of("")));
      }
      return Optional.of(WEIGHT.matcher(path).matches() ? share(settings, text) : text);
    } catch (BadValueException | NumberFormatException e) {
      // Such as a file's digest, or a generator of a later release.
      return Optional.of(text);
    }
  }

  /** Weights count only against each other. */
  private static Long share(Map<String, String> settings, String weight) {
    double total =
        settings.entrySet().stream()
            .filter(entry -> WEIGHT.matcher(entry.getKey()).matches())
            .mapToDouble(entry -> Double.parseDouble(entry.getValue()))
            .sum();
    return Math.round(1e9 * Double.parseDouble(weight) / total);
  }

  /** Its default depends on the engine, so there is none if the backends' engines disagree. */
  private static Optional<String> sqlStyle(Map<String, String> settings) {
    List<String> styles =
        settings.entrySet().stream()
            .filter(entry -> entry.getKey().matches("backends\\..+\\.url"))
            .flatMap(entry -> Engine.serving(entry.getValue()).stream())
            .map(
                engine ->
                    Kind.choice(TpccPlan.SqlStyle.class)
                        .shower()
                        .apply(TpccPlan.SqlStyle.usualOn(engine)))
            .distinct()
            .toList();
    return styles.size() == 1 ? Optional.of(styles.get(0)) : Optional.empty();
  }

  private static Map<String, String> defaults(String... workloads) {
    Map<String, String> defaults = new HashMap<>();
    for (String workload : workloads) {
      defaults.putAll(
          PlanReader.read(
                  Path.of("defaults.yaml"),
                  workload + "\nbackends: [{name: any, url: 'jdbc:h2:mem:any'}]",
                  List.of(),
                  Map.of())
              .settings());
    }
    defaults.keySet().removeIf(GIVEN.asMatchPredicate());
    return defaults;
  }
}
