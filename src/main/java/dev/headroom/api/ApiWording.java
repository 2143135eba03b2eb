package dev.headroom.api;

import com.google.common.collect.ImmutableMap;
import org.apache.commons.lang3.StringUtils;

/**
 * Headroom's messages name the options of the command line. This puts the API's calls in their
 * place.
 */
final class ApiWording {
  /** Each phrase, and what stands for it. A phrase comes before any part of it. */
  private static final ImmutableMap<String, String> PHRASES =
      ImmutableMap.<String, String>builder()
          .put(", or continue its run with --resume", "")
          .put(", and --resume continues from them", "")
          .put("; --resume continues it", "")
          .put("unless --resume can continue the run, ", "")
          .put(
              "add --shared, or `shared: true` to the backend",
              "use Backend.set(\"shared\", \"true\")")
          .put(", or leave out --set", "")
          .put("--set", "Workload.set")
          .put("--out", "Benchmark.into")
          .put("--reload", "Benchmark.reloading()")
          .put(
              "`headroom init` writes a starter workload", "a path starts at the working directory")
          .put("`tune` measures the gain.", "The gain is not measured.")
          .put(". `drop` removes what was loaded", "")
          .put("run this on your own machine", "run this test on your own machine")
          .buildOrThrow();

  private ApiWording() {}

  static String of(String message) {
    return StringUtils.replaceEach(
        message, PHRASES.keySet().toArray(String[]::new), PHRASES.values().toArray(String[]::new));
  }
}
