package dev.headroom.study;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Dialect;
import dev.headroom.db.Link;
import dev.headroom.fleet.Generator;
import dev.headroom.fleet.Job;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Plan;
import dev.headroom.result.Figures;
import dev.headroom.telemetry.LocalServer;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reaches a plan's backends on behalf of any command, and looks after their data. */
public final class Sites {
  @FunctionalInterface
  interface Visit {
    void at(Site site) throws SQLException;
  }

  private final Plan plan;
  private final Workload workload;
  private final Generator generator;
  private final Progress progress;
  private final Cancellation cancellation;

  public Sites(
      Plan plan,
      Workload workload,
      Generator generator,
      Progress progress,
      Cancellation cancellation) {
    this.generator = generator;
    this.plan = plan;
    this.workload = workload;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  /** Gives every backend a complete load, and tells what became of each. */
  public void load(boolean reload, BiConsumer<Backend, String> done) {
    preflight(any -> true, site -> site.inspectForLoad(reload));
    plan.backends()
        .forEach(
            backend ->
                visit(
                    backend,
                    "load the data",
                    site -> done.accept(backend, ensureLoaded(site, reload))));
  }

  public void drop(BiConsumer<Backend, String> done) {
    preflight(any -> true, site -> site.dataset().inspect());
    for (Backend backend : plan.backends()) {
      visitExisting(
          backend,
          "drop the data",
          () -> done.accept(backend, "nothing to drop"),
          site -> done.accept(backend, site.dataset().drop() ? "dropped" : "nothing to drop"));
    }
  }

  public void check(BiConsumer<Backend, Dataset.Finding> findings) {
    for (Backend backend : plan.backends()) {
      visitExisting(
          backend,
          "check the data",
          () -> refuseCheck(backend, "no data"),
          site -> {
            Dataset.Contents contents = site.dataset().inspect();
            if (contents.state() != Dataset.State.COMPLETE) {
              refuseCheck(backend, contents.description());
            }
            site.dataset().check(finding -> findings.accept(backend, finding));
          });
    }
  }

  private static void refuseCheck(Backend backend, String holding) {
    throw new BackendException(
        backend, "it holds " + holding + ", so there is nothing to check; `load` comes first");
  }

  /** Finds now what would stop a backend later, unless its own command has yet to start it. */
  void preflight(Predicate<Backend> needed, Visit check) {
    for (Backend backend : plan.backends()) {
      if (LocalServer.isLoopback(backend) && !generator.isHere()) {
        progress.note(
            "warning: "
                + backend.name()
                + ": its url names the loopback address, so each agent will look for the server on its own machine");
      }
      if (needed.test(backend) && backend.before() == null && !createsOnConnect(backend)) {
        connect(backend, "inspect the database", check);
      }
    }
  }

  String ensureLoaded(Site site, boolean reload) throws SQLException {
    Dataset.Contents contents = site.inspectForLoad(reload);
    if (contents.state() == Dataset.State.COMPLETE && !reload) {
      return "kept " + contents.description();
    }
    progress.note(
        site.backend().name()
            + ": loading"
            + (contents.state() == Dataset.State.ABSENT
                ? ""
                : ", in place of " + contents.description()));
    long start = System.nanoTime();
    try {
      site.dataset()
          .load(
              rows -> generator.fill(Job.of(plan, site.backend()), site.database(), rows),
              (stage, fraction) -> {
                cancellation.throwIfRequested();
                progress.loading(stage, fraction);
              });
    } catch (SQLException e) {
      throw site.database().failure("load the data", e);
    }
    return "loaded "
        + site.dataset().inspect().description()
        + " in "
        + Figures.number((System.nanoTime() - start) / 1e9)
        + " s";
  }

  /** Connects between the backend's two commands. {@code after} runs however the rest ends. */
  void visit(Backend backend, String action, Visit visit) {
    betweenHooks(backend, () -> connect(backend, action, visit));
  }

  private void visitExisting(Backend backend, String action, Runnable ifAbsent, Visit visit) {
    betweenHooks(
        backend,
        () -> {
          if (createsOnConnect(backend)) {
            ifAbsent.run();
          } else {
            connect(backend, action, visit);
          }
        });
  }

  @SuppressWarnings("try") // The resource is there to be closed, without hiding an earlier failure.
  private void betweenHooks(Backend backend, Runnable work) {
    interface After extends AutoCloseable {
      @Override
      void close();
    }
    cancellation.throwIfRequested();
    try (After after = () -> runHook(backend, "after", backend.after(), () -> false)) {
      runHook(backend, "before", backend.before(), cancellation::requested);
      work.run();
    }
  }

  private void runHook(
      Backend backend, String label, @Nullable String command, BooleanSupplier stop) {
    if (command != null) {
      progress.note(backend.name() + ": running its " + label + " command");
      new Hook(backend, label, command, plan.directory())
          .run(line -> progress.note("  " + line), stop);
    }
  }

  static boolean createsOnConnect(Backend backend) {
    return Dialect.of(backend.engine()).createsOnConnect(backend);
  }

  void connect(Backend backend, String action, Visit visit) {
    Database database = new Database(backend);
    cancellation.onRequest(database::cancelAll);
    cancellation.throwIfRequested();
    try (Link link = database.connect()) {
      visit.at(new Site(database, link, workload.on(database, link)));
    } catch (SQLException e) {
      cancellation.throwIfRequested();
      throw database.failure(action, e);
    }
  }
}
