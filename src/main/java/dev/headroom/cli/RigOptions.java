package dev.headroom.cli;

import dev.headroom.fleet.Access;
import dev.headroom.fleet.FleetKey;
import dev.headroom.fleet.LocalGenerator;
import dev.headroom.fleet.Monitor;
import dev.headroom.fleet.RemoteGenerator;
import dev.headroom.fleet.Rig;
import dev.headroom.plan.Address;
import dev.headroom.plan.Backend;
import dev.headroom.plan.BadPlanException;
import dev.headroom.plan.Options;
import dev.headroom.plan.Plan;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.Volume;
import dev.headroom.study.Progress;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can use agents. */
final class RigOptions {
  @Option(
      names = "--agents",
      paramLabel = "HOST:PORT,...",
      description =
          "Work from these agents. A name with many addresses stands for all of them. `none` overrides the workload's.")
  private @Nullable String agents;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The key that this console shares with its agents.")
  private @Nullable Path key;

  /**
   * Claims the agents and tries the monitors, so that whatever is amiss is named before any work.
   */
  Rig open(Plan plan, Workload workload, Progress progress, boolean withMonitors) {
    List<Address> addresses = addresses(plan.agents());
    if (addresses.isEmpty()
        && (!withMonitors
            || plan.backends().stream().allMatch(backend -> backend.monitor() == null))) {
      return new Rig(new LocalGenerator(workload), null);
    }
    Access access = access(plan.key());
    for (Backend backend : plan.backends()) {
      // A backend's own command may yet start its host.
      if (withMonitors && backend.monitor() != null && backend.before() == null) {
        try (Monitor monitor = access.monitor(backend.monitor())) {
          monitor.check();
        }
      }
    }
    return new Rig(
        addresses.isEmpty()
            ? new LocalGenerator(workload)
            : RemoteGenerator.claim(plan, workload, addresses, access, progress::note),
        access);
  }

  /** One on each agent, or else one on this machine. */
  List<Volume> volumes() {
    List<Address> addresses = addresses(List.of());
    return addresses.isEmpty() ? List.of(new LocalVolume()) : access(null).volumes(addresses);
  }

  private List<Address> addresses(List<Address> inWorkload) {
    return agents == null
        ? inWorkload
        : agents.equals("none") ? List.of() : Options.addresses("--agents", agents);
  }

  private Access access(@Nullable Path inWorkload) {
    Path file = key != null ? key : inWorkload;
    if (file == null) {
      throw new BadPlanException(
          "agents and monitors need --key FILE, or `key` in the workload; `headroom keygen FILE` makes one");
    }
    return new Access(FleetKey.read(file), Headroom.VERSION);
  }
}
