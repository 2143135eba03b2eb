package dev.headroom.cli;

import static java.util.Objects.requireNonNull;

import dev.headroom.fleet.AgentServer;
import dev.headroom.fleet.FleetKey;
import dev.headroom.plan.Address;
import dev.headroom.plan.Options;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "agent",
    description = "Serve users for a console's run, until stopped.",
    footer = "  headroom agent --listen 0.0.0.0:7878 --key fleet.key")
final class AgentCommand implements Callable<Integer> {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);

  @ParentCommand private Headroom headroom;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      required = true,
      description = "Such as 0.0.0.0:7878. Port 0 takes any that is free.")
  private @Nullable String listen;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      required = true,
      description = "The key that consoles must have; see keygen.")
  private @Nullable Path key;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description = "For backends that name a driver of their own. Repeatable.")
  private List<String> drivers = new ArrayList<>();

  @Override
  public Integer call() {
    Address address = Options.address("--listen", requireNonNull(listen));
    try (AgentServer server =
        new AgentServer(
            address,
            FleetKey.read(requireNonNull(key)),
            Headroom.VERSION,
            job -> WorkloadCommand.workload(job.workload(), job.seed()),
            drivers.stream().map(jar -> Options.jar("--driver", jar)).toList(),
            headroom.progress::note)) {
      headroom.answer("Listening on " + new Address(address.host(), server.port()));
      while (!headroom.surroundings.cancellation().requested()) {
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
      }
    }
    return ExitCode.INTERRUPTED;
  }
}
