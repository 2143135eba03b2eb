package dev.headroom.experiment;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.DrillPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Server;
import dev.headroom.remote.AgentException;
import dev.headroom.remote.Machines;
import dev.headroom.result.Run;
import dev.headroom.search.HoldLimits;
import dev.headroom.sql.Statement;
import dev.headroom.telemetry.HostSource;
import dev.headroom.telemetry.LocalServer;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.ServerSource;
import dev.headroom.telemetry.Source;
import dev.headroom.telemetry.StatementStatistics;
import dev.headroom.telemetry.TelemetryCollector;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Script;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A backend that has been reached, with the workload's data on it. */
record ConnectedBackend(
    Database database, DbConnection connection, Dataset dataset, DataLocks locks) {
  Backend backend() {
    return database.backend();
  }

  /** Refuses a pool that the server has no room for. Headroom's own connection stays beside it. */
  void requireConnections() throws SQLException {
    OptionalInt free = database.dialect().freeConnections(connection);
    if (free.isPresent() && free.getAsInt() < backend().connections()) {
      throw database.refusal(
          "the pool needs %s and the server has room for %s; lower `connections`, or raise the server's limit"
              .formatted(Figures.count(backend().connections(), "connection"), free.getAsInt()));
    }
  }

  boolean hasRoomBesideThePool() throws SQLException {
    return database.dialect().freeConnections(connection).orElse(Integer.MAX_VALUE)
        > backend().connections();
  }

  void requireWritable() {
    try {
      database.dialect().requireWritable(connection, backend());
    } catch (SQLException e) {
      throw database.failure("run transactions that write", e);
    }
  }

  /**
   * What is there now; refuses data that only {@code --reload} may replace, or a load that must
   * fail.
   */
  Dataset.Contents inspectForLoad(boolean reload) throws SQLException {
    Dataset.Contents contents = dataset.inspect();
    if (contents.state() == Dataset.State.DIFFERENT && !reload) {
      throw database.refusal(
          "it holds %s; add --reload to replace the data, or change the workload to match"
              .formatted(contents.description()));
    }
    if (reload || contents.state() != Dataset.State.COMPLETE) {
      locks.requireUnused();
      database.dialect().requireRightToCreate(connection);
      requireTablespaces();
      dataset.requireLoadable();
    }
    return contents;
  }

  private void requireTablespaces() throws SQLException {
    for (String name :
        Stream.of(backend().tablespaces().tables(), backend().tablespaces().indexes())
            .filter(Objects::nonNull)
            .toList()) {
      List<String> usable = database.builtIn().tablespaces(connection);
      if (!usable.contains(name)) {
        throw database.refusal(
            "there is no tablespace %s that this account may use; create it and grant the right, or choose from %s"
                .formatted(name, String.join(", ", usable)));
      }
    }
  }

  Run.Setup describe(List<String> agents) throws SQLException {
    Server server = Server.identify(connection);
    Map<String, String> facts = new TreeMap<>(dataset.facts());
    facts.put("connections", Integer.toString(backend().connections()));
    facts.put("agents", agents.isEmpty() ? "none" : Integer.toString(agents.size()));
    facts.put("isolation", Figures.word(backend().isolation()));
    facts.put("timeout", Durations.show(backend().timeout()));
    facts.put(
        Run.Setup.POOLER, database.dialect().seesPooler(connection) ? Run.Setup.SEEN : "none seen");
    Map<String, String> settings = new TreeMap<>(database.dialect().settings(connection));
    database
        .applySession(connection)
        .forEach(
            (name, kept) -> {
              // The dialect's own list has only settings whose values are harmless.
              if (!kept.hidesAnything() || !settings.containsKey(name)) {
                settings.put(name, kept.toString());
              }
            });
    return new Run.Setup(
        backend().url().toString(),
        server.product(),
        server.version(),
        database.dialect().isEmbedded(backend()),
        facts,
        settings,
        ServerSource.sizes(database, connection),
        database.dialect().checkpointInterval(connection).map(Duration::toSeconds).orElse(null));
  }

  /** The shortest and the longest time that telemetry is asked about. */
  private static Ramp.Span windows(Ramp ramp) {
    Ramp.Span steps = ramp.measure();
    return ramp.holds()
        ? new Ramp.Span(
            Collections.min(List.of(steps.least(), HoldLimits.LONGEST_WINDOW)),
            Collections.max(List.of(steps.most(), HoldLimits.LONGEST_WINDOW)))
        : steps;
  }

  private static Source monitor(Machines machines, Address address) {
    try {
      return machines.monitor(address);
    } catch (AgentException e) {
      return () -> Reading.failed(String.valueOf(e.getMessage()));
    }
  }

  /** The server lists each statement alone, so those that are timed together have no figures. */
  private List<StatementStatistics.Watched> watched(Workload workload) {
    List<StatementStatistics.Watched> watched = new ArrayList<>();
    for (Script.Source source : workload.script(database.dialect()).sources()) {
      if (source.sql().size() == 1 && source.sql().get(0).control() == Statement.Control.NONE) {
        watched.add(
            new StatementStatistics.Watched(
                source.transaction(), source.name(), source.sql().get(0)));
      }
    }
    return watched;
  }

  /** Hands over its connection, which is not to be used afterwards. */
  TelemetryCollector observe(Plan plan, Workload workload, Machines machines, boolean drill)
      throws SQLException {
    Backend backend = backend();
    Ramp.Span windows =
        drill
            ? new Ramp.Span(DrillPlan.STEADY, requireNonNull(plan.drill()).duration())
            : windows(plan.ramp());
    boolean local = !database.dialect().isEmbedded(backend) && LocalServer.serves(backend);
    return new TelemetryCollector(
        new TelemetryCollector.Sources(
            ServerSource.of(
                database,
                connection,
                new StatementStatistics(
                    database.dialect().syntax(), watched(workload), windows.least())),
            Optional.ofNullable(backend.monitor())
                .<Source>map(address -> monitor(machines, address))
                .or(() -> local ? Optional.of(new HostSource()) : Optional.empty()),
            local && machines.generator().isHere(),
            Optional.ofNullable(backend.commands().meter())
                .map(command -> new PowerMeter(backend, command, plan.directory())),
            new Replicas(this, plan, workload).sources()),
        windows,
        backend.timeout().plusMinutes(1));
  }
}
