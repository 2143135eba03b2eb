package dev.headroom.analysis;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.headroom.config.setting.Setting;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Run;
import dev.headroom.result.SavedResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Many runs of one workload.
 *
 * @param runs in the order of time
 * @param current false if the very latest run was left out
 */
public record Trend(List<SavedResult> runs, List<LeftOut> leftOut, boolean current) {
  public sealed interface LeftOut {
    record Damaged(String problem) implements LeftOut {}

    record Unlike(String run, List<String> settings) implements LeftOut {}

    record Unsound(String run, String backend) implements LeftOut {}
  }

  /** Something that was not the same in a run as in the one before it. */
  public record Change(int run, String backend, String name, String before, String now) {}

  /** The latest sets the workload, unless it is the only one with it among several. */
  public static Trend of(List<SavedResult> saved, List<String> damaged) {
    List<SavedResult> all =
        saved.stream().sorted(Comparator.comparing(each -> each.result().started())).toList();
    Trend latest = like(all.size() - 1, all, damaged);
    Trend earlier =
        latest.runs().size() == 1 && all.size() > 2 ? like(all.size() - 2, all, damaged) : latest;
    return earlier.runs().size() > 1 ? earlier : latest;
  }

  private static Trend like(int model, List<SavedResult> all, List<String> damaged) {
    List<SavedResult> runs = new ArrayList<>();
    List<LeftOut> leftOut = new ArrayList<>(Lists.transform(damaged, LeftOut.Damaged::new));
    // Comparing settings by their meaning is slow, and most runs have the very same.
    Map<Map<String, String>, List<String>> known = new HashMap<>();
    for (SavedResult run : all) {
      List<String> differences =
          run.result().by() != all.get(model).result().by()
              ? List.of("ramp.by")
              : known.computeIfAbsent(
                  run.result().settings(), unseen -> differences(all.get(model), run));
      if (differences.isEmpty()) {
        runs.add(run);
        run.result().backends().stream()
            .filter(backend -> !Gate.isSound(backend))
            .forEach(backend -> leftOut.add(new LeftOut.Unsound(run.label(), backend.name())));
      } else {
        leftOut.add(new LeftOut.Unlike(run.label(), differences));
      }
    }
    return new Trend(runs, leftOut, model == all.size() - 1);
  }

  private static List<String> differences(SavedResult one, SavedResult other) {
    return Caution.unlike(List.of(one, other), Setting.Role.WORKLOAD)
        .flatMap(unlike -> ((Caution.UnlikeSettings) unlike).differences().stream())
        .map(Caution.Difference::path)
        .toList();
  }

  public SavedResult latest() {
    return runs.get(runs.size() - 1);
  }

  /** For the backends of the latest run. */
  public List<TrendLine> series() {
    return latest().result().backends().stream()
        .flatMap(backend -> series(backend).stream())
        .toList();
  }

  private List<TrendLine> series(BackendResult newest) {
    boolean fixed =
        Figure.ranFixedLoads(latest().result(), newest)
            && IntStream.range(0, runs.size())
                .noneMatch(
                    run -> in(run, newest).filter(backend -> backend.cutoff().sharp()).isPresent());
    List<TrendLine> all = new ArrayList<>();
    for (Figure figure :
        fixed
            ? Figure.atLoads(latest().result(), newest)
            : List.of(Figure.cutoff(latest().result()))) {
      all.add(
          new TrendLine(
              newest.name(),
              figure,
              IntStream.range(0, runs.size())
                  .boxed()
                  .flatMap(
                      run ->
                          in(run, newest)
                              .filter(Gate::isSound)
                              .flatMap(figure::of)
                              .map(value -> new TrendLine.Point(run, value))
                              .stream())
                  .toList()));
    }
    return all;
  }

  /** By name, unless both runs have just one backend. */
  private Optional<BackendResult> in(int run, BackendResult newest) {
    List<BackendResult> backends = runs.get(run).result().backends();
    return backends.stream()
        .filter(
            each ->
                each.name().equals(newest.name())
                    || backends.size() + latest().result().backends().size() == 2)
        .findFirst();
  }

  public List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (BackendResult newest : latest().result().backends()) {
      Map<String, String> before = new HashMap<>();
      for (int run = 0; run < runs.size(); run++) {
        for (Map.Entry<String, String> now :
            in(run, newest)
                .flatMap(BackendResult::setup)
                .map(Trend::conditions)
                .orElse(Map.of())
                .entrySet()) {
          String was = before.put(now.getKey(), now.getValue());
          if (was != null && !was.equals(now.getValue())) {
            changes.add(new Change(run, newest.name(), now.getKey(), was, now.getValue()));
          }
        }
      }
    }
    changes.sort(Comparator.comparingInt(Change::run));
    return changes;
  }

  private static Map<String, String> conditions(Run.Setup setup) {
    Map<String, String> conditions = setup.server();
    conditions.putAll(
        Maps.filterKeys(
            setup.facts(),
            List.of("connections", "isolation", "agents", Run.Setup.POOLER)::contains));
    return conditions;
  }

  /** The figure that has become most clearly worse, with the name of its backend. */
  public Optional<Map.Entry<String, Drop>> worst() {
    return series().stream()
        .flatMap(
            series ->
                series.drops(runs.size() - 1).stream()
                    .map(drop -> Map.entry(series.backend(), drop)))
        .max(Comparator.comparingDouble(each -> each.getValue().least()));
  }

  public List<Gate> gates(double maxDrop, Gate.Proof proof) {
    List<Gate> gates = new ArrayList<>();
    for (BackendResult newest : latest().result().backends()) {
      List<Durability.Value> weakened =
          runs.size() < 2
              ? List.of()
              : in(runs.size() - 2, newest)
                  .map(before -> Durability.weakened(before, newest))
                  .orElse(List.of());
      List<Drop> drops =
          current
              ? series(newest).stream()
                  .flatMap(series -> series.drops(runs.size() - 1).stream())
                  .toList()
              : List.of();
      drops.forEach(drop -> gates.add(drop.gate(newest, weakened, maxDrop, proof)));
      if (drops.isEmpty()) {
        gates.add(
            new Gate(
                    new Gate.NoHistory(newest.name(), maxDrop),
                    Gate.State.UNCLEAR,
                    whyNoDrop(newest))
                .restingOn(newest));
      }
    }
    if (runs.size() > 1) {
      new Comparison(runs.get(runs.size() - 2), latest()).missing(maxDrop).forEach(gates::add);
    }
    return gates;
  }

  private Gate.Doubt whyNoDrop(BackendResult newest) {
    if (!current) {
      return Gate.Doubt.WORKLOADS_DIFFER;
    }
    return series(newest).stream().anyMatch(series -> series.hasOnlyBoundsBefore(runs.size() - 1))
        ? Gate.Doubt.ONLY_BOUNDS
        : Gate.Doubt.NONE;
  }
}
