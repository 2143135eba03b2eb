package dev.headroom.remote;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.loadgenerator.Generator;
import dev.headroom.loadgenerator.Job;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import dev.headroom.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;

/** Agents in this process, on loopback, with a workload that only records what it is asked. */
final class TestAgents implements AutoCloseable {
  static final String VERSION = "1.0";

  /** Users who submit many times a second, and whose transactions go as the test says. */
  static final class Fake implements Workload {
    volatile Consumer<Submission> onSubmit = submission -> {};

    @Override
    public Mix mix() {
      return new Mix(
          List.of(new Mix.Type("only", 1, Duration.ofMillis(5), Duration.ofMillis(20), 0, 0)));
    }

    @Override
    public Script script(Dialect dialect) {
      return new Script() {
        @Override
        public int statementCount() {
          return 0;
        }

        @Override
        public boolean autoCommit() {
          return true;
        }

        @Override
        public Transaction draw(Submission submission) {
          onSubmit.accept(submission);
          return connection -> Outcome.COMMITTED;
        }
      };
    }

    @Override
    public void fill(Database database, int part, int parts, Dataset.Progress progress) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Dataset on(Database database, DbConnection connection) {
      throw new UnsupportedOperationException();
    }

    @Override
    public String disclaimer() {
      return "";
    }

    @Override
    public List<String> deviations() {
      return List.of();
    }

    @Override
    public Optional<String> ledgerType() {
      return Optional.empty();
    }

    @Override
    public OptionalLong estimatedBytes() {
      return OptionalLong.empty();
    }
  }

  final Fake workload = new Fake();

  /** Nothing connects to its backend, since its job is a rehearsal. */
  final Plan plan =
      Plans.with("backends.a.url=jdbc:postgresql://127.0.0.1:1/none", "backends.a.connections=4");

  final Job job = Job.of(plan, plan.backends().get(0)).as(Job.Purpose.REHEARSAL);
  private final List<AutoCloseable> opened = new ArrayList<>();

  static AgentKey newKey(Path directory) {
    Path file = directory.resolve(UUID.randomUUID() + ".key");
    KeyFile.create(file);
    return AgentKey.read(file);
  }

  Address agent(AgentKey key) {
    AgentServer server =
        new AgentServer(
            new Address("127.0.0.1", 0), key, VERSION, any -> workload, List.of(), line -> {});
    opened.add(server);
    return new Address("127.0.0.1", server.port());
  }

  Generator claim(AgentKey key, String version, Address... agents) {
    Generator generator =
        new RemoteGenerator(
            plan, workload, List.of(agents), new AgentCredentials(key, version), line -> {});
    opened.add(generator);
    return generator;
  }

  @Override
  public void close() throws IOException {
    for (AutoCloseable each : opened) {
      try {
        each.close();
      } catch (Exception e) {
        throw new IOException(e);
      }
    }
  }
}
