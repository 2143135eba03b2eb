package dev.headroom.study;

import dev.headroom.db.BackendException;
import dev.headroom.plan.Backend;
import dev.headroom.plan.BadPlanException;
import dev.headroom.plan.Identity;
import dev.headroom.plan.Plan;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.workload.Dataset;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Refuses to go on with a saved run under conditions that its earlier steps did not have. */
final class Resumption {
  private Resumption() {}

  /** The plan narrowed to the result's backends. */
  static Plan match(Plan plan, Result saved, Path directory) {
    List<String> changes =
        describe(
            Identity.differences(List.of(saved.settings(), plan.settings())).stream(),
            saved.settings(),
            plan.settings());
    if (!changes.isEmpty()) {
      throw new BadPlanException(
          "the workload has changed since the run in "
              + directory
              + " began; undo this, or start a new run:\n  "
              + String.join("\n  ", changes));
    }
    List<String> names = saved.backends().stream().map(BackendResult::name).toList();
    if (!plan.backends().stream()
        .map(Backend::name)
        .filter(names::contains)
        .toList()
        .equals(names)) {
      throw new BadPlanException(
          "the run in "
              + directory
              + " takes the backends "
              + String.join(", ", names)
              + ", in that order; leave out --backend");
    }
    return plan.only(names);
  }

  /** For a search that is half done. */
  static void requireSame(Site site, Run.Setup before) throws SQLException {
    // A database in memory goes with its process, and measures no storage in any case.
    if (before.embedded()) {
      return;
    }
    Dataset.Contents contents = site.dataset().inspect();
    List<String> changes =
        contents.state() == Dataset.State.COMPLETE
            ? changes(before.server(), site.describe(List.of()).server())
            : List.of("it now holds " + contents.description());
    if (!changes.isEmpty()) {
      throw new BackendException(
          site.backend(),
          "it is not as it was for its earlier steps ("
              + String.join("; ", changes)
              + "); undo that, or start a new run");
    }
  }

  private static List<String> changes(Map<String, String> before, Map<String, String> now) {
    return describe(
        Stream.concat(before.keySet().stream(), now.keySet().stream())
            .distinct()
            .filter(key -> !Objects.equals(before.get(key), now.get(key))),
        before,
        now);
  }

  private static List<String> describe(
      Stream<String> keys, Map<String, String> before, Map<String, String> now) {
    return keys.map(
            key ->
                key
                    + " was "
                    + before.getOrDefault(key, "not set")
                    + " and is now "
                    + now.getOrDefault(key, "not set"))
        .toList();
  }
}
