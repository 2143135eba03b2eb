package dev.headroom.remote;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.generator.Generator;
import dev.headroom.generator.LocalGenerator;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.Volume;
import dev.headroom.workload.Workload;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The machines of a run, besides the database's.
 *
 * @param access null if the plan names no agent and no monitor
 */
public record Machines(Generator generator, @Nullable AgentCredentials access)
    implements AutoCloseable {
  /** Claims the agents and tries the monitors, so that a problem is named before any work. */
  public static Machines open(
      Plan plan,
      Workload workload,
      List<Address> agents,
      boolean withMonitors,
      Supplier<AgentCredentials> key,
      Consumer<String> notes) {
    List<Backend> monitored =
        plan.backends().stream()
            .filter(backend -> withMonitors && backend.monitor() != null)
            .toList();
    if (agents.isEmpty() && monitored.isEmpty()) {
      return new Machines(new LocalGenerator(workload), null);
    }
    AgentCredentials access = key.get();
    // A backend's own command may yet start its host.
    for (Backend backend :
        monitored.stream().filter(each -> each.commands().before() == null).toList()) {
      try (Monitor monitor = access.monitor(requireNonNull(backend.monitor()))) {
        monitor.check();
      }
    }
    return new Machines(
        agents.isEmpty()
            ? new LocalGenerator(workload)
            : RemoteGenerator.claim(plan, workload, agents, access, notes),
        access);
  }

  public Monitor monitor(Address address) {
    return requireNonNull(access).monitor(address);
  }

  /** Where a backend's storage is probed from: its monitor, or else this machine. */
  public List<Volume> volumes(Backend backend) {
    return backend.monitor() == null
        ? List.of(new LocalVolume())
        : requireNonNull(access).volumes(List.of(backend.monitor()));
  }

  @Override
  public void close() {
    generator.close();
  }
}
