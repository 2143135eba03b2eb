package dev.headroom.config.section;

import dev.headroom.config.model.Plan;
import dev.headroom.config.model.TpccPlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Plans for tests, made by the real reader. */
public final class Plans {
  public static final String SMALLEST =
      "tpcc: {warehouses: 1}\nbackends: [{name: a, url: 'jdbc:h2:mem:a'}]\n";

  private Plans() {}

  public static TpccPlan tpcc(Plan plan) {
    return (TpccPlan) plan.workload();
  }

  /** The smallest workload with some settings changed. */
  public static Plan with(String... overrides) {
    return read(SMALLEST, Map.of(), overrides);
  }

  public static Plan read(String yaml, Map<String, String> environment, String... overrides) {
    try {
      Path file = Files.writeString(Files.createTempFile("workload", ".yaml"), yaml);
      try {
        return PlanReader.read(file, List.of(overrides), environment);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
