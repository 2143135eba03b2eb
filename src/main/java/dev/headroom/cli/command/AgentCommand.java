package dev.headroom.cli.command;

import static java.util.Objects.requireNonNull;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.config.model.Address;
import dev.headroom.config.schema.ValueType;
import dev.headroom.jvm.Release;
import dev.headroom.loadgenerator.Workloads;
import dev.headroom.remote.AgentKey;
import dev.headroom.remote.AgentServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "agent",
    description = "Serve users for a console's run, until stopped.",
    footer = "  headroom agent --listen 0.0.0.0:7878 --key fleet.key")
final class AgentCommand extends Subcommand {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);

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
    Address address = ValueType.ADDRESS.parseOption("--listen", requireNonNull(listen));
    ValueType<String> jar = ValueType.jar(Path.of("").toAbsolutePath());
    try (AgentServer server =
        new AgentServer(
            address,
            AgentKey.read(requireNonNull(key)),
            Release.VERSION,
            job -> Workloads.of(job.workload(), job.seed()),
            drivers.stream().map(file -> jar.parseOption("--driver", file)).toList(),
            headroom.progress::note)) {
      headroom.answer("Listening on " + new Address(address.host(), server.port()));
      while (!headroom.progress.isCancelled()) {
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
      }
    }
    return ExitCode.INTERRUPTED;
  }
}
