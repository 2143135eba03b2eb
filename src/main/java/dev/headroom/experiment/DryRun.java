package dev.headroom.experiment;

import dev.headroom.analysis.BackendFinding;
import dev.headroom.analysis.PlanRules;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.SsdCache;
import dev.headroom.db.BackendException;
import dev.headroom.db.Dialect;
import dev.headroom.db.Engines;
import dev.headroom.db.Server;
import dev.headroom.probe.Prober;
import dev.headroom.remote.Machines;
import dev.headroom.result.Audit;
import dev.headroom.result.Finding;
import dev.headroom.result.Run;
import dev.headroom.telemetry.ServerSource;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The {@code plan} command: what a run would do, found out without changing anything. */
public record DryRun(
    Plan plan, Workload workload, BackendManager manager, Machines machines, Consumer<String> out) {

  /** Tells whether nothing was found that would stop a run. */
  public boolean show() {
    List<String> agents = machines.generator().agents();
    CutoffRule rule = plan.cutoff();
    double pause = workload.mix().pauseSeconds();
    out.accept(plan.name());
    line(
        "Cutoff",
        rule.limits().stream()
                .map(
                    limit ->
                        "%s response of %s transactions over %s"
                            .formatted(limit.metric(), limit.transaction(), limit.time()))
                .collect(Collectors.joining(",\n" + " ".repeat(12) + "or "))
            + ", or more than %s failing".formatted(Figures.percent(rule.maxErrors())));
    if (plan.ramp().by() == LoadUnit.RATE) {
      line("Arrivals", "come at random, answered or not; keying and think times do not apply");
    } else {
      line(
          "Users",
          pause == 0
              ? "run flat out, with no keying or think time"
              : "pause %s s per transaction, so 1,000 of them ask for %s TPS"
                  .formatted(Figures.number(pause), Figures.number(1000 / pause)));
    }
    if (!agents.isEmpty()) {
      line("Agents", agents.size() + " ready: " + String.join(", ", agents));
    }
    if (plan.backends().stream().anyMatch(backend -> backend.facts().variant() != null)) {
      line("Backends", plan.backends().size() + ", with one for each combination under vary");
    }
    new TimeEstimate(plan).show(this::line);
    Optional.ofNullable(plan.drill())
        .ifPresent(
            drill ->
                line(
                    "Drill",
                    "`drill` holds %s for %s after the warm-up, with %s"
                        .formatted(
                            drill.load(),
                            Durations.show(drill.duration()),
                            drill.events().stream()
                                .map(event -> event.name() + " at " + Durations.show(event.at()))
                                .collect(Collectors.joining(", ")))));
    workload
        .estimatedBytes()
        .ifPresent(
            bytes ->
                line(
                    "Disk",
                    "about %s GB per backend once loaded, plus its log and what the run adds"
                        .formatted(Figures.number(bytes / 1e9))));
    rules().ofWorkload().forEach(this::warn);
    int fewest =
        plan.backends().stream().mapToInt(Backend::connections).min().orElseThrow()
            / Math.max(1, agents.size());
    if (agents.size() > 1 && fewest < Audit.Agent.ENOUGH_CONNECTIONS) {
      warn(new BackendFinding.SmallPools(fewest));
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

  private PlanRules rules() {
    return new PlanRules(plan, workload.mix().pauseSeconds());
  }

  private void warn(Finding finding) {
    line("Warning", finding.message());
  }

  private boolean showBackend(Backend backend) {
    out.accept("");
    out.accept(backend.name() + ": " + backend.url());
    line(
        "Pool",
        Figures.count(backend.connections(), "connection")
            + " and one to spare, "
            + Figures.word(backend.isolation())
            + workload.style(Engines.of(backend)).map(style -> ", " + style).orElse(""));
    if (Engines.of(backend).copiesTablesForKeys() && workload.estimatedBytes().isPresent()) {
      line("Disk", "twice the data's size while a load builds its keys");
    }
    if (Engines.of(backend).isEmbedded(backend)) {
      warn(new BackendFinding.Embedded());
    }
    Optional.ofNullable(backend.storage().cache()).ifPresent(this::showCache);
    rules().of(backend).forEach(this::warn);
    Optional.ofNullable(backend.storage().probe())
        .ifPresent(probe -> line("Probe", Prober.describe(probe, 1)));
    boolean storage = withoutProblem(() -> Probing.inspect(backend, machines));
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

  private void showCache(SsdCache cache) {
    line(
        "Cache",
        "an estimated %s hours to warm its %s"
            .formatted(
                Figures.number(cache.hoursToWarm()), Figures.bytes((double) cache.sizeBytes())));
  }

  private void showServer(Backend backend) {
    if (backend.commands().before() != null) {
      line("Server", "not inspected, as its before command has to run first");
    } else if (BackendManager.createsOnConnect(backend)) {
      line("Data", "no database yet; it would be created and loaded");
    } else {
      manager.connect(backend, "inspect the database", this::showConnected);
    }
  }

  private void showConnected(ConnectedBackend connected) throws SQLException {
    Server server = Server.identify(connected.connection());
    // A run records them, and would stop if it could not.
    connected.database().dialect().settings(connected.connection());
    line("Server", server.product() + " " + server.version());
    if (connected.database().dialect().seesPooler(connected.connection())) {
      warn(new BackendFinding.Pooler());
    }
    new TimeEstimate(plan)
        .longCycle(connected.database().dialect().checkpointInterval(connected.connection()))
        .ifPresent(remark -> line("Hold", remark));
    connected.requireConnections();
    new Replicas(connected, plan, workload).requireReachable();
    connected.backend().replicas().forEach(replica -> line("Replica", replica.url().toString()));
    showPreparedStatements(connected);
    Run.Sizes sizes = ServerSource.sizes(connected.database(), connected.connection());
    Dataset.Contents contents = connected.inspectForLoad(plan.reload());
    if (rules().writes()) {
      connected.requireWritable();
    }
    if (connected.locks().inUse()) {
      line("Warning", "another Headroom run is using this database now; wait for it to end");
    }
    boolean complete = contents.state() == Dataset.State.COMPLETE;
    if (plan.reload() || !complete) {
      showSpace(connected, contents);
    }
    if (sizes != null
        && workload.estimatedBytes().orElse(complete ? sizes.dataBytes() : Long.MAX_VALUE)
            <= sizes.cacheBytes()) {
      line(
          "Warning",
          "the data fits in the server's memory (%s), so the run would say little about the storage"
              .formatted(Figures.bytes((double) sizes.cacheBytes())));
    }
    line(
        "Data",
        contents.description()
            + (plan.reload() || !(complete || contents.resumable())
                ? "; it would be loaded"
                : complete ? "; it would be kept" : "; the load would go on from it"));
    connected
        .dataset()
        .changes()
        .forEach(change -> line("Changes", change + ", which is not Headroom's"));
    new SharedUse().requireFreeToRun(connected, plan.reload());
    if (complete) {
      connected.dataset().review().ifPresent(done -> line("SQL", done));
    } else if (plan.workload() instanceof CustomPlan) {
      line("SQL", "not prepared, as its tables are not there; `load` comes first");
    }
  }

  private void showSpace(ConnectedBackend connected, Dataset.Contents contents)
      throws SQLException {
    LoadSpace space = new LoadSpace(connected);
    if (space.free().isPresent()) {
      line("Disk", Figures.bytes((double) space.free().get()) + " free");
    } else if (!connected.database().dialect().isEmbedded(connected.backend())) {
      line("Disk", "its free space cannot be seen from here, so check that the load fits");
    }
    space.requireRoom(workload, contents);
  }

  private void showPreparedStatements(ConnectedBackend connected) throws SQLException {
    Dialect dialect = connected.database().dialect();
    long needed =
        (long) workload.script(dialect).statementCount() * connected.backend().connections();
    dialect
        .preparedStatementLimit(connected.connection())
        .filter(limit -> limit.free() < needed)
        .ifPresent(
            limit ->
                line(
                    "Warning",
                    "the pool may prepare %s statements and the server has room for %s; %s"
                        .formatted(
                            Figures.count(needed), Figures.count(limit.free()), limit.remedy())));
  }

  private void line(String label, String text) {
    out.accept(String.format(Locale.ROOT, "  %-9s %s", label, text));
  }
}
