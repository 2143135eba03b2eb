package dev.headroom.cli.option;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Plan;
import dev.headroom.config.schema.ValueType;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.output.Progress;
import dev.headroom.jvm.Release;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.Volume;
import dev.headroom.remote.AgentCredentials;
import dev.headroom.remote.AgentKey;
import dev.headroom.text.BadInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can use agents. */
public final class AgentOptions {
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

  public Testbed open(Plan plan, Progress progress) {
    return new Testbed(plan, progress, addresses(plan.agents()), () -> access(plan.key()));
  }

  /** A volume on each agent, or else one on this machine. */
  public List<Volume> volumes() {
    List<Address> addresses = addresses(List.of());
    return addresses.isEmpty() ? List.of(new LocalVolume()) : access(null).volumes(addresses);
  }

  private List<Address> addresses(List<Address> inWorkload) {
    return agents == null
        ? inWorkload
        : agents.equals("none") ? List.of() : ValueType.ADDRESSES.parseOption("--agents", agents);
  }

  private AgentCredentials access(@Nullable Path inWorkload) {
    Path file = key != null ? key : inWorkload;
    if (file == null) {
      throw new BadInputException(
          "agents and monitors need --key FILE, or `key` in the workload; `headroom keygen FILE` makes one");
    }
    return new AgentCredentials(AgentKey.read(file), Release.VERSION);
  }
}
