package dev.headroom.study;

import dev.headroom.db.BackendException;
import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.db.Server;
import dev.headroom.fleet.FleetException;
import dev.headroom.fleet.Rig;
import dev.headroom.plan.Address;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Durations;
import dev.headroom.plan.Plan;
import dev.headroom.plan.Ramp;
import dev.headroom.result.Figures;
import dev.headroom.result.Run;
import dev.headroom.search.HoldLimits;
import dev.headroom.telemetry.HostSource;
import dev.headroom.telemetry.LocalServer;
import dev.headroom.telemetry.Observatory;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.ServerSource;
import dev.headroom.telemetry.Source;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A backend that has been reached, with the workload's data on it. */
record Site(Database database, Link link, Dataset dataset) {
  Backend backend() {
    return database.backend();
  }

  /** Refuses a pool that the server has no room for. This site's own connection stays beside it. */
  void requireConnections() throws SQLException {
    OptionalInt free = database.dialect().freeConnections(link);
    if (free.isPresent() && free.getAsInt() < backend().connections()) {
      throw new BackendException(
          backend(),
          "the pool needs "
              + backend().connections()
              + " connections and the server has room for "
              + free.getAsInt()
              + "; lower `connections`, or raise the server's limit");
    }
  }

  /**
   * What is there now; refuses data that only {@code --reload} may replace, or a load that must
   * fail.
   */
  Dataset.Contents inspectForLoad(boolean reload) throws SQLException {
    Dataset.Contents contents = dataset.inspect();
    if (contents.state() == Dataset.State.DIFFERENT && !reload) {
      throw new BackendException(
          backend(),
          "it holds "
              + contents.description()
              + "; add --reload to replace the data, or change the workload to match");
    }
    if (reload || contents.state() != Dataset.State.COMPLETE) {
      database.dialect().requireRightToCreate(link);
      requireTablespaces();
    }
    return contents;
  }

  private void requireTablespaces() throws SQLException {
    for (String name :
        Stream.of(backend().tablespace(), backend().indexTablespace())
            .filter(Objects::nonNull)
            .toList()) {
      List<String> usable = database.builtIn().tablespaces(link);
      if (!usable.contains(name)) {
        throw new BackendException(
            backend(),
            "there is no tablespace "
                + name
                + " that this account may use; create it and grant the right, or choose from "
                + String.join(", ", usable));
      }
    }
  }

  Run.Setup describe(List<String> agents) throws SQLException {
    Server server = Server.describe(link, database.dialect());
    Map<String, String> facts = new TreeMap<>(dataset.facts());
    facts.put("connections", Integer.toString(backend().connections()));
    facts.put("agents", agents.isEmpty() ? "none" : Integer.toString(agents.size()));
    facts.put("isolation", Figures.word(backend().isolation()));
    facts.put("timeout", Durations.show(backend().timeout()));
    facts.put(Run.Setup.POOLER, database.dialect().seesPooler(link) ? Run.Setup.SEEN : "none seen");
    return new Run.Setup(
        backend().publicUrl(),
        server.product(),
        server.version(),
        database.dialect().isEmbedded(backend()),
        facts,
        server.settings(),
        ServerSource.sizes(database, link));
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

  private static Source monitor(Rig rig, Address address) {
    try {
      return rig.monitor(address);
    } catch (FleetException e) {
      return () -> Reading.failed(String.valueOf(e.getMessage()));
    }
  }

  /** Hands over this site's connection, which is not to be used afterwards. */
  Observatory observe(Plan plan, Rig rig) throws SQLException {
    Backend backend = backend();
    boolean local = !database.dialect().isEmbedded(backend) && LocalServer.serves(backend);
    return new Observatory(
        new Observatory.Sources(
            ServerSource.of(database, link),
            Optional.ofNullable(backend.monitor())
                .<Source>map(address -> monitor(rig, address))
                .or(() -> local ? Optional.of(new HostSource()) : Optional.empty()),
            local && rig.generator().isHere(),
            Optional.ofNullable(backend.meter())
                .map(command -> new PowerMeter(backend, command, plan.directory()))),
        windows(plan.ramp()),
        backend.timeout().plusMinutes(1));
  }
}
