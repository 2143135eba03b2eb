package dev.headroom.cli;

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
import dev.headroom.study.Progress;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can use agents. */
final class RigOptions {
  @Option(
      names = "--agents",
      paramLabel = "HOST:PORT,...",
      description =
          "Run the users on these agents. A name with many addresses stands for all of them. `none` overrides the workload's.")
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
    List<Address> addresses =
        agents == null
            ? plan.agents()
            : agents.equals("none") ? List.of() : Options.addresses("--agents", agents);
    if (addresses.isEmpty()
        && (!withMonitors
            || plan.backends().stream().allMatch(backend -> backend.monitor() == null))) {
      return new Rig(
          new LocalGenerator(workload),
          address -> {
            throw new IllegalStateException("the plan names no monitor");
          });
    }
    Path file = key != null ? key : plan.key();
    if (file == null) {
      throw new BadPlanException(
          "agents and monitors need --key FILE, or `key` in the workload; `headroom keygen FILE` makes one");
    }
    FleetKey shared = FleetKey.read(file);
    Function<Address, Monitor> monitors = address -> new Monitor(address, shared, Headroom.VERSION);
    for (Backend backend : plan.backends()) {
      // A backend's own command may yet start its host.
      if (withMonitors && backend.monitor() != null && backend.before() == null) {
        try (Monitor monitor = monitors.apply(backend.monitor())) {
          monitor.check();
        }
      }
    }
    return new Rig(
        addresses.isEmpty()
            ? new LocalGenerator(workload)
            : RemoteGenerator.claim(
                plan, workload, addresses, shared, Headroom.VERSION, progress::note),
        monitors);
  }
}
