package dev.headroom.experiment;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.PlanReader;
import dev.headroom.config.WorkloadSource;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Secrets;
import dev.headroom.db.Engines;
import dev.headroom.db.JdbcUrl;
import dev.headroom.generator.LocalGenerator;
import dev.headroom.telemetry.ServerSource;
import dev.headroom.text.BadInputException;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The standard workload for a database that is given only by its URL. */
public record UrlWorkload(JdbcUrl url, Map<String, String> environment, boolean quick) {
  public static final String FILE = "workload.yaml";
  private static final String PASSWORD = "BENCH_PASSWORD";

  /** By rate, as users who pause for 21 s would take minutes to settle. */
  private static final String QUICK =
      """
      rough: true
      ramp: {by: rate, from: 50, warmup: 1s, max-warmup: 1s, measure: 3s, max-measure: 3s, hold: none, resolution: 15%, budget: 50s}
      """;

  /** {@code text} is a workload file, with no secret in it. */
  public record Sized(Plan plan, String text, String reasons) {}

  public static boolean isUrl(String text) {
    return text.matches("(?s)jdbc:.*|\\w\\w+://.*|(.* )?(host|dbname) *=.*");
  }

  public static UrlWorkload of(String text, Map<String, String> environment, boolean quick) {
    try {
      return new UrlWorkload(Engines.completeUrl(text.strip(), environment), environment, quick);
    } catch (BadValueException e) {
      throw new BadInputException("the URL " + e.getMessage());
    }
  }

  /** It asks the server, and changes nothing there. */
  public Sized size(
      List<String> overrides, boolean reload, Progress progress, Cancellation cancellation) {
    ServerFit[] fit = {ServerFit.of(quick, OptionalInt.empty(), null, OptionalInt.empty())};
    Plan first = read(text(fit[0]), overrides);
    Backend backend = first.backends().get(0);
    if (!BackendManager.createsOnConnect(backend)) {
      Workload workload = Workloads.of(first.workload(), first.seed());
      new BackendManager(first, workload, new LocalGenerator(workload), progress, cancellation)
          .connect(
              backend,
              "inspect the database",
              connected ->
                  fit[0] =
                      ServerFit.of(
                          quick,
                          reload ? OptionalInt.empty() : connected.dataset().loadedWarehouses(),
                          ServerSource.sizes(connected.database(), connected.connection()),
                          connected.database().dialect().freeConnections(connected.connection())));
    }
    return new Sized(
        read(text(fit[0]), overrides),
        text(fit[0]) + remark(overrides),
        "Chose %s, because %s.%nChose %s, because %s."
                .formatted(
                    Figures.count(fit[0].warehouses(), "warehouse"),
                    fit[0].whyWarehouses(),
                    Figures.count(fit[0].connections(), "connection"),
                    fit[0].whyConnections())
            + (overrides.isEmpty() ? "" : " Your --set comes before both."));
  }

  private Plan read(String text, List<String> overrides) {
    Map<List<String>, Object> secrets =
        new LinkedHashMap<>(
            Map.of(List.of("backends", "0", "url"), WorkloadSource.literal(url.url())));
    Optional.ofNullable(url.password())
        .ifPresent(
            password ->
                secrets.put(
                    List.of("backends", "0", "password"), WorkloadSource.literal(password)));
    return PlanReader.read(
        new WorkloadSource(Path.of(FILE), text, secrets, overrides, Map.of()), environment);
  }

  private String text(ServerFit fit) {
    return """
        # To run this again: java -jar headroom.jar run %s
        name: %s
        tpcc:
          warehouses: %s    # %s
        %sbackends:
          - name: db
            url: %s
            connections: %s    # %s
        """
            .formatted(
                FILE,
                quick ? "quick" : "standard",
                fit.warehouses(),
                fit.whyWarehouses(),
                quick ? QUICK : "",
                quoted(
                    WorkloadSource.literal(Secrets.maskUrl(url.url()))
                        .replace(Secrets.MASK, "${" + PASSWORD + "}")),
                fit.connections(),
                fit.whyConnections())
        + (url.user() == null
            ? ""
            : "    user: " + quoted(WorkloadSource.literal(url.user())) + "\n")
        + (url.password() == null ? "" : "    password: ${" + PASSWORD + "}\n")
        + (quick ? "    timeout: 2s\n" : "");
  }

  private static String remark(List<String> overrides) {
    return overrides.stream()
        .map(
            each ->
                each.matches("(?is).*(password|url|before|after|watts).*")
                    ? each.split("=", 2)[0] + "=" + Secrets.MASK
                    : each)
        .map(each -> "# This run also had --set " + each.replaceAll("\\R", " ") + "\n")
        .collect(joining());
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
