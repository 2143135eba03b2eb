package dev.headroom.experiment;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Engines;
import dev.headroom.generator.Generator;
import dev.headroom.generator.Job;
import dev.headroom.telemetry.LocalServer;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reaches a plan's backends on behalf of any command, and looks after their data. */
public record BackendManager(
    Plan plan,
    Workload workload,
    Generator generator,
    Progress progress,
    Cancellation cancellation) {
  @FunctionalInterface
  interface Visit {
    void at(ConnectedBackend connected) throws SQLException;
  }

  /** Gives every backend a complete load, and tells what became of each. */
  public void load(boolean reload, BiConsumer<Backend, String> done) {
    preflight(any -> true, connected -> connected.inspectForLoad(reload));
    SharedUse sharing = new SharedUse();
    for (Backend backend : plan.backends()) {
      visit(
          backend,
          "load the data",
          exclusively(
              connected -> {
                sharing.requireFreeToLoad(connected, reload);
                done.accept(backend, ensureLoaded(connected, reload));
              }));
    }
  }

  public void drop(BiConsumer<Backend, String> done) {
    preflight(
        any -> true,
        connected -> {
          connected.dataset().inspect();
          connected.dataset().requireDroppable();
          connected.locks().requireUnused();
        });
    for (Backend backend : plan.backends()) {
      visitExisting(
          backend,
          "drop the data",
          () -> done.accept(backend, "nothing to drop"),
          exclusively(
              connected -> {
                connected.locks().requireUnused();
                new SharedUse().requireFreeToDrop(connected);
                done.accept(backend, connected.dataset().drop() ? "dropped" : "nothing to drop");
                showRemarks(connected);
              }));
    }
  }

  /** Tells whether every condition holds on every backend. */
  public boolean check(BiConsumer<Backend, Dataset.Finding> findings) {
    List<Secret> broken = new ArrayList<>();
    for (Backend backend : plan.backends()) {
      visitExisting(
          backend,
          "check the data",
          () -> refuseCheck(backend, "no data"),
          connected -> {
            Dataset.Contents contents = connected.dataset().inspect();
            if (contents.state() != Dataset.State.COMPLETE) {
              refuseCheck(backend, contents.description());
            }
            connected
                .dataset()
                .check(
                    finding -> {
                      broken.addAll(finding.brokenBy());
                      findings.accept(backend, finding);
                    });
          });
    }
    return broken.isEmpty();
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
            "warning: %s: its url names the loopback address, so each agent will look for the server on its own machine"
                .formatted(backend.name()));
      }
      if (needed.test(backend)
          && backend.commands().before() == null
          && !createsOnConnect(backend)) {
        connect(backend, "inspect the database", exclusively(check));
      }
    }
  }

  /** So that no other process loads or drops the data meanwhile. */
  Visit exclusively(Visit visit) {
    return connected ->
        connected.locks().exclusively(progress, cancellation, () -> visit.at(connected));
  }

  String ensureLoaded(ConnectedBackend connected, boolean reload) throws SQLException {
    Dataset.Contents contents = connected.inspectForLoad(reload);
    if (contents.state() == Dataset.State.COMPLETE && !reload) {
      return "kept " + contents.description();
    }
    LoadSpace space = new LoadSpace(connected);
    space.requireRoom(workload, contents);
    progress.note(
        connected.backend().name()
            + ": loading"
            + (contents.state() == Dataset.State.ABSENT
                ? ""
                : (contents.resumable() ? ", going on with " : ", in place of ")
                    + contents.description()));
    long start = System.nanoTime();
    Dataset.Filler filler =
        rows -> generator.fill(Job.of(plan, connected.backend()), connected.database(), rows);
    space.guard(this::loading, listener -> connected.dataset().load(filler, listener));
    showRemarks(connected);
    return "loaded %s in %s s"
        .formatted(
            confirmLoad(connected.database()).description(),
            Figures.number((System.nanoTime() - start) / 1e9));
  }

  void loading(String stage, double fraction) {
    cancellation.throwIfRequested();
    progress.loading(stage, fraction);
  }

  /** From a new connection, which sees only what was committed. */
  private Dataset.Contents confirmLoad(Database database) throws SQLException {
    try (DbConnection fresh = database.connect()) {
      Dataset.Contents contents = workload.on(database, fresh).inspect();
      if (contents.state() != Dataset.State.COMPLETE) {
        throw database.refusal(Dataset.lostCommits("finds " + contents.description()));
      }
      return contents;
    }
  }

  private void showRemarks(ConnectedBackend connected) {
    connected
        .dataset()
        .remarks()
        .forEach(remark -> progress.note("warning: " + connected.backend().name() + ": " + remark));
  }

  /** Connects between the backend's two commands. {@code after} runs however the rest ends. */
  void visit(Backend backend, String action, Visit visit) {
    betweenCommands(backend, () -> connect(backend, action, visit));
  }

  private void visitExisting(Backend backend, String action, Runnable ifAbsent, Visit visit) {
    betweenCommands(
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
  private void betweenCommands(Backend backend, Runnable work) {
    interface After extends AutoCloseable {
      @Override
      void close();
    }
    cancellation.throwIfRequested();
    try (After after =
        () ->
            runCommand(backend, ShellCommand.Role.AFTER, backend.commands().after(), () -> false)) {
      runCommand(
          backend, ShellCommand.Role.BEFORE, backend.commands().before(), cancellation::requested);
      work.run();
    }
  }

  private void runCommand(
      Backend backend, ShellCommand.Role role, @Nullable String command, BooleanSupplier stop) {
    if (command != null) {
      progress.note(backend.name() + ": running its " + Figures.word(role) + " command");
      new ShellCommand(backend, role, command, plan.directory(), backend.commands().timeout())
          .run(line -> progress.note("  " + plan.redact(line)), stop);
    }
  }

  static boolean createsOnConnect(Backend backend) {
    return Engines.of(backend).createsOnConnect(backend);
  }

  void connect(Backend backend, String action, Visit visit) {
    Database database = new Database(backend);
    cancellation.onRequest(database::cancelAll);
    cancellation.throwIfRequested();
    try (DbConnection connection = database.connect()) {
      visit.at(
          new ConnectedBackend(
              database,
              connection,
              workload.on(database, connection),
              new DataLocks(database, connection)));
    } catch (SQLException e) {
      cancellation.throwIfRequested();
      throw database.failure(action, e);
    }
  }
}
