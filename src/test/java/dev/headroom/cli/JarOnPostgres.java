package dev.headroom.cli;

import dev.headroom.result.Ledger;
import dev.headroom.result.step.Step;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the built jar on a PostgreSQL that a subclass may break. Tests wait for events, not times.
 */
@Timeout(300)
abstract class JarOnPostgres {
  static PrivatePostgres server;

  @TempDir Path directory;
  Path out;
  Path workload;

  @BeforeAll
  static void startServer() throws Exception {
    PrivatePostgres.assumeAvailable();
    server = new PrivatePostgres();
  }

  @BeforeEach
  void writeWorkload() throws Exception {
    out = directory.resolve("out");
    // The limit is far from anything that a busy machine does to a healthy server.
    workload =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
        tpcc: {warehouses: 1, pacing: 0.02}
        ramp: {users: [50, 51], warmup: 0s, measure: 6s, stop-after: never, resolution: none}
        cutoff: {limit: 2500ms, max-errors: 0%%}
        backends: [{name: db, url: '%s', connections: 4, timeout: 3s}]
        """
                .formatted(server.url()));
  }

  @AfterAll
  static void stopServer() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  Jar start(String... options) throws IOException {
    return new Jar(
        directory,
        Stream.concat(Stream.of("run", workload, "--out", out), Arrays.stream(options)).toArray());
  }

  List<String[]> rows() throws IOException {
    return Files.readAllLines(out.resolve("intervals.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .toList();
  }

  List<Step> steps() {
    return ResultFolder.read(out).backends().get(0).steps();
  }

  Ledger ledger() {
    return ResultFolder.read(out).backends().get(0).run(1).ledger();
  }
}
