package dev.headroom.experiment;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.PlanReader;
import dev.headroom.config.WorkloadSource;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.db.Account;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The standard workload for a database that is given only by its URL. */
public record UrlWorkload(JdbcUrl url, Map<String, String> environment, boolean quick) {
  public static final String FILE = "workload.yaml";
  private static final String PASSWORD = "BENCH_PASSWORD";

  private static final Pattern MASKED =
      Pattern.compile("(?:(\\w+)\\s*=\\s*)?" + Pattern.quote(Secret.MASK));

  /** By rate, as users who pause for 21 s would take minutes to settle. */
  private static final String QUICK =
      """
      rough: true
      ramp: {by: rate, from: 50, warmup: 1s, max-warmup: 1s, measure: 3s, max-measure: 3s, hold: none, resolution: 15%, budget: 50s}
      """;

  /** {@code text} is a workload file, with no secret in it. */
  public record Sized(Plan plan, String text, String reasons) {}

  public static boolean isUrl(String text) {
    return text.matches(
        "(?s)jdbc:.*|(psql +['\"]?)?\\w[\\w+]+://.*|(.* )?(host|hostaddr|dbname|service) *=[^;]*");
  }

  public static UrlWorkload of(String text, Map<String, String> environment, boolean quick) {
    try {
      return new UrlWorkload(
          Engines.parseUrl(text.strip(), Path.of("").toAbsolutePath(), environment),
          environment,
          quick);
    } catch (BadValueException e) {
      throw new BadInputException("the URL " + e.getMessage());
    }
  }

  /**
   * It asks the server, and changes nothing there. If the command {@code loads} data, the database
   * must hold no other.
   */
  public Sized size(
      List<String> overrides,
      boolean reload,
      boolean loads,
      Progress progress,
      Cancellation cancellation) {
    ServerFit[] fit = {ServerFit.of(quick, OptionalInt.empty(), null, OptionalInt.empty())};
    Plan first = read(text(fit[0]), overrides);
    Backend backend = first.backends().get(0);
    if (!BackendManager.createsOnConnect(backend)) {
      Workload workload = Workloads.of(first.workload(), first.seed());
      new BackendManager(first, workload, new LocalGenerator(workload), progress, cancellation)
          .connect(
              backend,
              "inspect the database",
              connected -> {
                if (loads) {
                  SharedUse.requireNoOtherTables(connected);
                }
                fit[0] =
                    ServerFit.of(
                        quick,
                        reload ? OptionalInt.empty() : connected.dataset().loadedWarehouses(),
                        ServerSource.sizes(connected.database(), connected.connection()),
                        connected.database().dialect().freeConnections(connected.connection()));
              });
    }
    Plan plan = read(text(fit[0]), overrides);
    return new Sized(
        plan,
        text(fit[0]) + remark(overrides, plan),
        "Chose %s, because %s.%nChose %s, because %s."
                .formatted(
                    Figures.count(fit[0].warehouses(), "warehouse"),
                    fit[0].whyWarehouses(),
                    Figures.count(fit[0].connections(), "connection"),
                    fit[0].whyConnections())
            + (overrides.stream()
                    .anyMatch(each -> each.matches("(?is).*(warehouses|connections).*"))
                ? " Your --set comes before both."
                : ""));
  }

  private Plan read(String text, List<String> overrides) {
    Map<List<String>, Object> secrets =
        new LinkedHashMap<>(
            Map.of(List.of("backends", "0", "url"), WorkloadSource.literal(url.url().reveal())));
    Optional.ofNullable(url.account(Account.NONE).password())
        .ifPresent(
            password ->
                secrets.put(
                    List.of("backends", "0", "password"),
                    WorkloadSource.literal(password.reveal())));
    return PlanReader.read(
        new WorkloadSource(Path.of(FILE), text, secrets, overrides, Map.of()), environment);
  }

  private String text(ServerFit fit) {
    String user = url.account(Account.NONE).user();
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
                quoted(withVariables(url.url())),
                fit.connections(),
                fit.whyConnections())
        + (user == null ? "" : "    user: " + quoted(WorkloadSource.literal(user)) + "\n")
        + (url.written().password() == null ? "" : "    password: ${" + PASSWORD + "}\n")
        + (quick ? "    timeout: 2s\n" : "");
  }

  /** A variable such as BENCH_PASSWORD stands in place of each private part. */
  private static String withVariables(Secret url) {
    return MASKED
        .matcher(WorkloadSource.literal(url.toString()))
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(1) == null
                        ? "${" + PASSWORD + "}"
                        : "%s=${BENCH_%s}"
                            .formatted(part.group(1), part.group(1).toUpperCase(Locale.ROOT))));
  }

  /** The values are the saved settings', which hold no secret and no command. */
  private static String remark(List<String> overrides, Plan plan) {
    return overrides.stream()
        .map(
            each ->
                each.split("=", 2)[0]
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replace('_', '-')
                    .replaceFirst("^backends(\\.[0*]|\\[[0*]])", "backends.db"))
        .flatMap(
            path -> {
              List<String> saved =
                  plan.settings().entrySet().stream()
                      .filter(setting -> (setting.getKey() + ".").startsWith(path + "."))
                      .map(setting -> setting.getKey() + "=" + setting.getValue())
                      .toList();
              return saved.isEmpty() ? Stream.of(path) : saved.stream();
            })
        .map(each -> "# This run also had --set " + each.replaceAll("\\R", " ") + "\n")
        .collect(joining());
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
