package dev.headroom.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.headroom.config.section.Plans;
import dev.headroom.importer.traffic.ImportOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Imports a log, and has the real reader check the workload. */
final class Imports {
  static final ImportOptions USUAL = new ImportOptions(List.of(), List.of(), false);

  private Imports() {}

  static Importer.Output of(byte[] log, ImportOptions options) {
    try {
      Path file = Files.write(Files.createTempFile("server", ".log"), log);
      try {
        Importer.Output output = Importer.run(List.of(file), options, fraction -> {});
        assertThatCode(() -> Plans.read(output.workload(), Map.of("BENCH_PASSWORD", "x")))
            .as(output.workload())
            .doesNotThrowAnyException();
        return output;
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Importer.Output of(String log) {
    return of(log.getBytes(UTF_8), USUAL);
  }

  static Importer.Output of(int transactions, Consumer<Logs.App> each) {
    return of(Logs.STDERR.of(new Logs.App(1, transactions, each)));
  }

  /** The transactions, without what only some formats tell. */
  static String model(Importer.Output output) {
    return StringUtils.substringBetween(output.workload(), "  transactions:\n", "backends:")
        .replace("      protocol: simple\n", "")
        .replaceAll("quoted\\((.*)\\)", "$1");
  }
}
