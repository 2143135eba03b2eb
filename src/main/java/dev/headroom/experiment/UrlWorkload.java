package dev.headroom.experiment;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.section.PlanReader;
import dev.headroom.config.section.WorkloadSource;
import dev.headroom.config.yaml.Node;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.url.Account;
import dev.headroom.db.url.JdbcUrl;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.output.Progress;
import dev.headroom.experiment.preflight.SharedUse;
import dev.headroom.text.BadInputException;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import dev.headroom.workload.tpcc.data.TpccDataset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The standard workload for a database that is given only by its URL. */
public final class UrlWorkload {
  public static final String FILE = "workload.yaml";
  private static final String PASSWORD = "BENCH_PASSWORD";

  private static final Pattern MASKED =
      Pattern.compile("(?:(\\w+)\\s*=\\s*)?" + Pattern.quote(Secret.MASK));

  /** A quick run goes by rate, as users who pause for 21 s would take minutes to settle. */
  public static final String QUICK_RAMP =
      "{by: rate, from: 50, warmup: 1s, max-warmup: 1s, measure: 3s, max-measure: 3s, hold: none, resolution: 15%, budget: 50s}";

  private final JdbcUrl url;
  private final Map<String, String> environment;
  private final List<String> overrides;
  private final boolean quick;
  private ServerFit fit;

  public UrlWorkload(
      String text, Map<String, String> environment, List<String> overrides, boolean quick) {
    try {
      this.url = Engines.parseUrl(text.strip(), Path.of("").toAbsolutePath(), environment);
    } catch (BadValueException e) {
      throw new BadInputException("the URL " + e.getMessage());
    }
    this.environment = environment;
    this.overrides = overrides;
    this.quick = quick;
    this.fit = ServerFit.of(quick, OptionalInt.empty(), null, Integer.MAX_VALUE);
  }

  public static boolean isUrl(String text) {
    return text.matches(
        "(?s)jdbc:.*|(psql +['\"]?)?\\w[\\w+]+://.*|(.* )?(host|hostaddr|dbname|service) *=[^;]*");
  }

  /** Fits the workload to the server. For a command that creates tables, there may be no others. */
  public void fit(boolean createsTables, boolean reload, Progress progress) {
    Plan first = plan();
    Testbed.Visit look =
        connected -> {
          if (createsTables) {
            SharedUse.requireNoOtherTables(connected);
          }
          OptionalInt loaded =
              !reload && connected.dataset() instanceof TpccDataset tpcc
                  ? tpcc.loadedWarehouses()
                  : OptionalInt.empty();
          fit = ServerFit.of(quick, loaded, connected.sizes(), connected.freeConnections());
        };
    if (!Testbed.isAbsent(first.backends().get(0))) {
      new Testbed(first, progress).connect(first.backends().get(0), "inspect the database", look);
    }
    obeyOverrides();
  }

  private void obeyOverrides() {
    if (plan().workload() instanceof TpccPlan asked) {
      fit = fit.withWarehouses(asked.warehouses());
    }
    List<Integer> pools = plan().backends().stream().map(Backend::connections).distinct().toList();
    if (pools.size() == 1) {
      fit = fit.withConnections(pools.get(0));
    }
  }

  /** What was chosen, and why. */
  public String reasons() {

    return "Chose %s, because %s.%nChose %s, because %s."
        .formatted(
            Figures.count(fit.warehouses(), "warehouse"),
            fit.whyWarehouses(),
            Figures.count(fit.connections(), "connection"),
            fit.whyConnections());
  }

  /** A workload file that repeats the run, with no secret in it. */
  public String file() {
    Map<String, String> settings = plan().settings();
    return text()
        + overrides.stream()
            .flatMap(override -> asSaved(override, settings))
            .map(each -> "# This run also had --set " + each.replaceAll("\\R", " ") + "\n")
            .collect(joining());
  }

  public Plan plan() {
    Map<List<String>, Object> secrets = new LinkedHashMap<>();
    secrets.put(List.of("backends", "0", "url"), WorkloadSource.literal(url.url().reveal()));
    Secret password = url.account(Account.NONE).password();
    if (password != null) {
      secrets.put(List.of("backends", "0", "password"), WorkloadSource.literal(password.reveal()));
    }
    return PlanReader.read(
        new WorkloadSource(Path.of(FILE), text(), secrets, overrides, null), environment);
  }

  /** The lines of a backend that reach the database, with no secret in them. */
  public String login() {
    String user = url.account(Account.NONE).user();
    return "url: "
        + quoted(withVariables(url.url()))
        + "\n"
        + (user == null ? "" : "user: " + quoted(WorkloadSource.literal(user)) + "\n")
        + (url.written().password() == null ? "" : "password: ${" + PASSWORD + "}\n");
  }

  private String text() {
    return """
        # To run this again: headroom run %s
        name: %s
        tpcc:
          warehouses: %s    # %s
        %sbackends:
          - name: db
        %s    connections: %s    # %s
        """
            .formatted(
                FILE,
                quick ? "quick" : "standard",
                fit.warehouses(),
                fit.whyWarehouses(),
                quick ? "rough: true\nramp: " + QUICK_RAMP + "\n" : "",
                login().indent(4),
                fit.connections(),
                fit.whyConnections())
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

  /** An override with the values of the saved settings, which hold no secret and no command. */
  private static Stream<String> asSaved(String override, Map<String, String> settings) {
    String path =
        Node.normalKey(override.split("=", 2)[0])
            .replaceFirst("^backends(\\.[0*]|\\[[0*]])", "backends.db");
    List<String> saved =
        settings.entrySet().stream()
            .filter(setting -> (setting.getKey() + ".").startsWith(path + "."))
            .map(setting -> setting.getKey() + "=" + setting.getValue())
            .toList();
    return saved.isEmpty() ? Stream.of(path) : saved.stream();
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
