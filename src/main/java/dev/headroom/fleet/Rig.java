package dev.headroom.fleet;

import static java.util.Objects.requireNonNull;

import dev.headroom.plan.Address;
import dev.headroom.plan.Backend;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.Volume;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The machines of a run, besides the database's.
 *
 * @param access null if the plan names no agent and no monitor
 */
public record Rig(Generator generator, @Nullable Access access) implements AutoCloseable {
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
