package dev.headroom.config.section;

import com.google.common.collect.Maps;
import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.schema.Section;
import dev.headroom.config.schema.WorkloadFile;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Overrides;
import dev.headroom.loadmodel.Load;
import dev.headroom.text.BadInputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to judge a saved run again: its settings, with the user's changes to the limits and
 * to today's load.
 *
 * @param settings all settings, as they are to be saved
 */
public record SavedSettings(
    Ramp ramp, CutoffRule cutoff, @Nullable Load current, Map<String, String> settings) {
  private static final String CUTOFF = PlanReader.CUTOFF.key() + ".";
  private static final String LIST = CUTOFF + CutoffSettings.LIMITS.key();

  /**
   * Throws {@link BadInputException}.
   *
   * @param mix the types of transaction, with a weight above 0 for those that ran
   */
  public static SavedSettings read(
      Map<String, String> saved, Map<String, Double> mix, List<String> overrides) {
    List<String> changed =
        overrides.stream().map(each -> Node.normalKey(each.split("=", 2)[0])).toList();
    for (String path : changed) {
      if (!isJudging(path)) {
        throw new BadInputException(
            "--set %s: a saved run can change only cutoff, current-users and current-rate; any other setting needs a new run"
                .formatted(path));
      }
    }
    WorkloadFile file = new WorkloadFile(Path.of(""), Map.of());
    Node tree = new Node.Blank(new Node.Place("the saved settings", 0));
    tree = Overrides.apply(tree, kept(saved, changed), file.problems);
    Section root = file.root(Overrides.apply(tree, overrides, file.problems));
    Ramp ramp = RampSettings.read(root.section(PlanReader.RAMP), Ramp.MAX_LOAD, List.of());
    CutoffRule cutoff =
        new CutoffSettings(mix, saved.containsKey("tpcc.warehouses"))
            .read(root.section(PlanReader.CUTOFF));
    Load current = PlanReader.CURRENT.read(root, ramp.by(), Ramp.MAX_LOAD).orElse(null);
    Map<String, String> settings =
        new LinkedHashMap<>(Maps.filterKeys(saved, path -> !isJudging(path)));
    settings.putAll(Maps.filterKeys(file.finish(), SavedSettings::isJudging));
    return new SavedSettings(ramp, cutoff, current, settings);
  }

  public boolean hasAnotherCutoffThan(Map<String, String> saved) {
    return WorkloadIdentity.differences(List.of(saved, settings)).stream()
        .anyMatch(path -> path.startsWith(CUTOFF));
  }

  /** A list of limits takes the place of the single one, and the other way round. */
  private static List<String> kept(Map<String, String> saved, List<String> changed) {
    return saved.keySet().stream()
        .filter(path -> isJudging(path) || path.startsWith(PlanReader.RAMP.key() + "."))
        .filter(path -> PlanReader.ROOT.find(path).isPresent())
        .filter(path -> !(isSingle(path) && changed.contains(LIST)))
        .filter(path -> !(path.equals(LIST) && changed.stream().anyMatch(SavedSettings::isSingle)))
        .map(path -> path + "=" + saved.get(path))
        .toList();
  }

  private static boolean isSingle(String path) {
    return CutoffSettings.SINGLE.contains(path.replace(CUTOFF, ""));
  }

  private static boolean isJudging(String path) {
    return (path + ".").startsWith(CUTOFF) || PlanReader.CURRENT.hasKey(path);
  }
}
