package dev.headroom.study;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.BackendException;
import dev.headroom.db.Dialect;
import dev.headroom.db.Server;
import dev.headroom.fleet.Rig;
import dev.headroom.plan.Backend;
import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.CutoffRule;
import dev.headroom.plan.Durations;
import dev.headroom.plan.Plan;
import dev.headroom.plan.SsdCache;
import dev.headroom.probe.Prober;
import dev.headroom.result.Audit;
import dev.headroom.result.BackendFinding;
import dev.headroom.result.Figures;
import dev.headroom.result.Run;
import dev.headroom.telemetry.ServerSource;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The {@code plan} command: what a run would do, found out without changing anything. */
public final class Preview {
  private final Plan plan;
  private final Workload workload;
  private final Sites sites;
  private final Rig rig;
  private final Consumer<String> out;

  public Preview(Plan plan, Workload workload, Sites sites, Rig rig, Consumer<String> out) {
    this.rig = rig;
    this.plan = plan;
    this.workload = workload;
    this.sites = sites;
    this.out = out;
  }

  /** Tells whether nothing was found that would stop a run. */
  public boolean show() {
    List<String> agents = rig.generator().agents();
    CutoffRule rule = plan.cutoff();
    double pause = workload.mix().pauseSeconds();
    out.accept(plan.name());
    line(
        "Cutoff",
        rule.metric()
            + " response of "
            + requireNonNullElse(rule.transaction(), "all")
            + " transactions over "
            + Durations.show(rule.limit())
            + ", or more than "
            + Figures.percent(rule.maxErrors())
            + " failing");
    line(
        "Users",
        pause == 0
            ? "run flat out, with no keying or think time"
            : "pause "
                + Figures.number(pause)
                + " s a transaction, so 1,000 of them ask for "
                + Figures.number(1000 / pause)
                + " TPS");
    if (!agents.isEmpty()) {
      line("Agents", agents.size() + " ready: " + String.join(", ", agents));
    }
    new Timetable(plan).show(this::line);
    workload
        .estimatedBytes()
        .ifPresent(
            bytes ->
                line(
                    "Disk",
                    "about "
                        + Figures.number(bytes / 1e9)
                        + " GB a backend once loaded, plus its log and what the run adds"));
    warnings(pause).forEach(warning -> line("Warning", warning));
    int fewest =
        plan.backends().stream().mapToInt(Backend::connections).min().orElseThrow()
            / Math.max(1, agents.size());
    if (agents.size() > 1 && fewest < Audit.Agent.ENOUGH_CONNECTIONS) {
      line("Warning", new BackendFinding.SmallPools(fewest).message());
    }
    boolean ready = true;
    for (Backend backend : plan.backends()) {
      ready &= showBackend(backend);
    }
    out.accept("");
    out.accept(
        ready
            ? "Nothing was found that would stop a run."
            : "A run would stop at the problems above.");
    return ready;
  }

  private List<String> warnings(double pause) {
    List<String> warnings = new ArrayList<>();

    if (plan.ramp().warmup().least().toSeconds() < 2 * pause) {
      warnings.add(
          "near the cutoff the queue takes a few pauses to settle, and ramp.warmup is less than two");
    }
    warnings.addAll(workload.warnings(plan.ramp(), plan.backends()));
    if (plan.repeats() > 1 && !plan.reload()) {
      warnings.add(
          "later repeats start from the data that earlier ones left; set `reload: true` for the same start");
    }
    if (plan.backends().stream().map(Backend::connections).distinct().count() > 1) {
      warnings.add(
          "the backends have pools of different sizes, so more than their storage differs");
    }
    return warnings;
  }

  private boolean showBackend(Backend backend) {
    out.accept("");
    out.accept(backend.name() + ": " + backend.publicUrl());
    line(
        "Pool",
        backend.connections()
            + " connections and one to spare, "
            + Figures.word(backend.isolation())
            + workload.style(backend.engine()).map(style -> ", " + style).orElse(""));
    if (Dialect.of(backend.engine()).isEmbedded(backend)) {
      line("Warning", new BackendFinding.Embedded().message());
    }
    Optional.ofNullable(backend.storage().cache()).ifPresent(cache -> showCache(backend, cache));
    Optional.ofNullable(backend.storage().probe())
        .ifPresent(probe -> line("Probe", Prober.describe(probe, 1)));
    boolean storage = withoutProblem(() -> Probing.inspect(backend, rig));
    return withoutProblem(() -> showServer(backend)) && storage;
  }

  private boolean withoutProblem(Runnable look) {
    try {
      look.run();
      return true;
    } catch (BackendException e) {
      e.reason().lines().forEach(problem -> line("Problem", problem));
      return false;
    }
  }

  private void showCache(Backend backend, SsdCache cache) {
    double hours = cache.hoursToWarm();
    line(
        "Cache",
        "an estimated "
            + Figures.number(hours)
            + " hours to warm its "
            + Figures.bytes((double) cache.sizeBytes()));
    Duration warmup = backend.firstWarmup().plus(plan.ramp().warmup().least());
    if (warmup.toSeconds() < hours * 3600) {
      line(
          "Warning",
          "the first step is measured after only "
              + Durations.show(warmup)
              + ", with the cache still cold; set `first-warmup: "
              + (long) Math.ceil(hours)
              + "h`");
    }
  }

  private void showServer(Backend backend) {
    if (backend.before() != null) {
      line("Server", "not inspected, as its before command has to run first");
    } else if (Sites.createsOnConnect(backend)) {
      line("Data", "no database yet; it would be created and loaded");
    } else {
      sites.connect(backend, "inspect the database", this::showSite);
    }
  }

  private void showSite(Site site) throws SQLException {
    Server server = Server.describe(site.link(), site.database().dialect());
    line("Server", server.product() + " " + server.version());
    if (site.database().dialect().seesPooler(site.link())) {
      line("Warning", new BackendFinding.Pooler().message());
    }
    new Timetable(plan)
        .longCycle(site.database().dialect().checkpointInterval(site.link()))
        .ifPresent(remark -> line("Hold", remark));
    site.requireConnections();
    Run.Sizes sizes = ServerSource.sizes(site.database(), site.link());
    Dataset.Contents contents = site.inspectForLoad(plan.reload());
    boolean complete = contents.state() == Dataset.State.COMPLETE;
    if (sizes != null
        && workload.estimatedBytes().orElse(complete ? sizes.dataBytes() : Long.MAX_VALUE)
            <= sizes.cacheBytes()) {
      line(
          "Warning",
          "the data fits in the server's memory ("
              + Figures.bytes((double) sizes.cacheBytes())
              + "), so the storage would hardly be tested");
    }
    line(
        "Data",
        contents.description()
            + (complete && !plan.reload() ? "; it would be kept" : "; it would be loaded"));
    if (complete) {
      site.dataset().review().ifPresent(done -> line("SQL", done));
    } else if (plan.workload() instanceof CustomPlan) {
      line("SQL", "not prepared, as its tables are not there; `load` comes first");
    }
  }

  private void line(String label, String text) {
    out.accept(String.format(Locale.ROOT, "  %-9s %s", label, text));
  }
}
