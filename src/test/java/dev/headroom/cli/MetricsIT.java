package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes a run. */
@EnabledIfEnvironmentVariable(named = "HEADROOM_TEST_PROMETHEUS_BIN", matches = ".+")
@Timeout(300)
class MetricsIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path directory;
  private final String bin = System.getenv("HEADROOM_TEST_PROMETHEUS_BIN");
  private String prometheus;

  @Test
  void itsCountsAgreeWithTheResultAndEveryQueryOfTheDashboardHasData() throws Exception {
    String served = "127.0.0.1:" + PrivatePostgres.freePort();
    prometheus = "127.0.0.1:" + PrivatePostgres.freePort();
    Path config =
        Files.writeString(
            directory.resolve("prometheus.yml"),
            "scrape_configs: [{job_name: headroom, scrape_interval: 1s, static_configs: [{targets: ['%s']}]}]"
                .formatted(served));
    Path workload =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
      custom: {transactions: [{name: ping, sql: select 1}, {name: pong, sql: select 2}]}
      ramp: {rates: [200], warmup: 10s, max-warmup: 10s, measure: 10s, hold: none}
      cutoff: {limit: 20s}
      backends: [{name: db, url: 'jdbc:h2:mem:metrics', connections: 2}]
      """);
    Process server =
        new ProcessBuilder(
                bin + "/prometheus",
                "--config.file=" + config,
                "--web.listen-address=" + prometheus,
                "--storage.tsdb.path=" + directory.resolve("data"))
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    try {
      Path out = directory.resolve("out");
      CompletableFuture<Cli> run =
          CompletableFuture.supplyAsync(
              () -> Cli.run("run", workload, "--metrics", served, "--out", out));
      while (!run.isDone() && !hasData("headroom_load > 0")) {
        Thread.sleep(200);
      }
      assertThat(promtool(get("http://" + served + "/metrics"))).isEmpty();
      run.get().expect(0);
      while (!hasData("last_over_time(headroom_load[1m]) == 0")) {
        Thread.sleep(200);
      }

      long committed =
          Files.readAllLines(out.resolve("transactions.csv")).stream()
              .skip(1)
              .mapToLong(row -> Long.parseLong(row.split(",", -1)[5]))
              .sum();
      assertThat(
              query("sum(last_over_time(headroom_transactions_total{outcome='committed'}[1m]))")
                  .at("/0/value/1")
                  .asLong())
          .isPositive()
          .isEqualTo(committed);
      assertThat(
              JSON.readTree(Path.of("deploy/grafana/headroom.json").toFile())
                  .findValuesAsText("expr"))
          .hasSizeGreaterThan(8)
          .allMatch(
              expr ->
                  hasData(
                      "last_over_time((%s >= 0)[1m:1s])"
                          .formatted(
                              expr.replace("$backend", ".+").replace("$__rate_interval", "5s"))));
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private String promtool(String page) throws IOException, InterruptedException {
    Process check =
        new ProcessBuilder(bin + "/promtool", "check", "metrics")
            .redirectErrorStream(true)
            .redirectInput(Files.writeString(directory.resolve("page"), page).toFile())
            .start();
    String said = new String(check.getInputStream().readAllBytes(), UTF_8);
    assertThat(check.waitFor()).as(said).isZero();
    return said.strip();
  }

  /** False too while it is starting. */
  private boolean hasData(String expression) {
    try {
      return !query(expression).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  private JsonNode query(String expression) throws IOException {
    return JSON.readTree(
            get(
                "http://"
                    + prometheus
                    + "/api/v1/query?query="
                    + URLEncoder.encode(expression, UTF_8)))
        .at("/data/result");
  }

  private static String get(String url) throws IOException {
    return Resources.toString(URI.create(url).toURL(), UTF_8);
  }
}
