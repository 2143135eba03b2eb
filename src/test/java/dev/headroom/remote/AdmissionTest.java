package dev.headroom.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Protocol;
import dev.headroom.config.model.Route;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.section.Plans;
import dev.headroom.loadgenerator.Generator;
import dev.headroom.loadgenerator.Job;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.remote.wire.StationGrpc;
import dev.headroom.remote.wire.Wire;
import dev.headroom.text.BadInputException;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whom an agent serves. */
@Timeout(60)
class AdmissionTest {
  private final TestAgents rigs = new TestAgents();

  @TempDir Path directory;

  @AfterEach
  void close() throws IOException {
    rigs.close();
  }

  /** These keys are public, and for this test alone. */
  @ParameterizedTest
  @CsvSource({"1.0, 1.1", "1.1, 1.2", "1.2, 1.0"})
  void theKeyFileOfAReleaseAdmitsItsOwnConsoleAndNoOther(String own, String other) {
    Function<String, AgentKey> keyOf =
        release -> AgentKey.read(Path.of("src/test/resources/released", release, "fleet.key"));
    Address agent = rigs.agent(keyOf.apply(own));

    assertThatThrownBy(() -> rigs.claim(keyOf.apply(other), TestAgents.VERSION, agent))
        .hasMessageContaining("do not trust each other");
    assertThatCode(() -> rigs.claim(keyOf.apply(own), TestAgents.VERSION, agent))
        .doesNotThrowAnyException();
  }

  @Test
  void onlyAConsoleWithItsKeyAndVersionAndOneAtATime() {
    AgentKey key = TestAgents.newKey(directory);
    Address agent = rigs.agent(key);

    assertThatThrownBy(() -> rigs.claim(TestAgents.newKey(directory), TestAgents.VERSION, agent))
        .hasMessageContainingAll("agent " + agent, "do not trust each other");
    assertThatThrownBy(() -> rigs.claim(key, "2.0", agent))
        .hasMessageContaining("it runs Headroom 1.0 and the console runs 2.0");
    Generator first = rigs.claim(key, TestAgents.VERSION, agent);
    assertThatThrownBy(() -> rigs.claim(key, TestAgents.VERSION, agent))
        .hasMessageContaining("serving another run");
    try (HostMonitor monitor = new HostMonitor(agent, key, TestAgents.VERSION)) {
      assertThat(monitor.read().gauges()).containsKey("memory_total");
    }
    first.close();
    assertThat(rigs.claim(key, TestAgents.VERSION, agent, agent).agents())
        .containsExactly(agent.toString());
  }

  @Test
  void noOneWithoutACertificateEvenIfTheyTrustTheAgent() throws IOException {
    Path file = directory.resolve("key");
    KeyFile.create(file);
    Address agent = rigs.agent(AgentKey.read(file));
    String certificate =
        Files.readString(file).replaceFirst("(?s).*(?=-----BEGIN CERTIFICATE)", "");
    ChannelCredentials trusting =
        TlsChannelCredentials.newBuilder()
            .trustManager(new ByteArrayInputStream(certificate.getBytes(UTF_8)))
            .build();

    assertThatCode(() -> readHost(agent, AgentKey.read(file).forConsole()))
        .doesNotThrowAnyException();
    for (ChannelCredentials credentials : List.of(trusting, InsecureChannelCredentials.create())) {
      assertThatThrownBy(() -> readHost(agent, credentials))
          .isInstanceOf(StatusRuntimeException.class)
          .hasMessageStartingWith("UNAVAILABLE");
    }
  }

  @Test
  void everyAgentThatCannotBeReachedIsNamed() throws IOException {
    AgentKey key = TestAgents.newKey(directory);
    Address up = rigs.agent(key);
    Address down;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      down = new Address("127.0.0.1", free.getLocalPort());
    }

    assertThatThrownBy(() -> rigs.claim(key, TestAgents.VERSION, up, down))
        .hasMessageStartingWith("agent " + down + ": it cannot be reached")
        .hasMessageNotContaining(up.toString());
    assertThat(rigs.claim(key, TestAgents.VERSION, up).agents())
        .as("the others are let go")
        .hasSize(1);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh and openssl")
  void certificatesFromTheUsersAuthorityWorkForTheHostsThatTheyName() throws Exception {
    Process openssl =
        new ProcessBuilder(
                "sh",
                "-ec",
                """
                authority() { openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=$1 -keyout $1.key -out $1.crt; }
                issue() {
                  openssl ecparam -name prime256v1 -genkey -out $1.key
                  openssl req -new -key $1.key -subj /CN=$1 -out $1.csr
                  echo "subjectAltName=$3" > $1.ext
                  openssl x509 -req -in $1.csr -CA $2.crt -CAkey $2.key -set_serial 7 -extfile $1.ext -out $1.crt
                  cat $2.crt $1.crt $1.key > $1.pem
                }
                authority ours; authority theirs
                issue agent ours IP:127.0.0.1; issue elsewhere ours DNS:vm9; issue console ours DNS:desk; issue stranger theirs DNS:desk
                cat ours.crt >> stranger.pem; cat agent.crt agent.key > alone.pem
                """)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(openssl.waitFor() != 127, "needs openssl");
    assertThat(openssl.exitValue()).as(output).isZero();
    Function<String, AgentKey> key = name -> AgentKey.read(directory.resolve(name + ".pem"));
    Address agent = rigs.agent(key.apply("agent"));

    assertThatThrownBy(() -> rigs.claim(key.apply("stranger"), TestAgents.VERSION, agent))
        .isInstanceOf(AgentException.class);
    assertThatThrownBy(
            () ->
                rigs.claim(
                    key.apply("console"), TestAgents.VERSION, rigs.agent(key.apply("elsewhere"))))
        .hasMessageContaining("do not trust");
    assertThatThrownBy(() -> key.apply("alone"))
        .hasMessageContaining("lacks the certificate of its authority, CN=ours");
    assertThat(rigs.claim(key.apply("console"), TestAgents.VERSION, agent).agents()).hasSize(1);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "has no POSIX permissions")
  void aKeyIsPrivateNeverReplacedAndNeverQuoted() throws IOException {
    Path file = directory.resolve("key");
    KeyFile.create(file);
    String pem = Files.readString(file);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThatThrownBy(() -> KeyFile.create(file)).hasMessageContaining("left alone");
    assertThat(file).hasContent(pem);
    for (String damaged :
        List.of(
            "",
            pem.substring(0, 150),
            pem.replaceFirst("\n.", "\n!"),
            pem.substring(0, pem.indexOf("-----BEGIN CERT")))) {
      Files.writeString(file, damaged);
      assertThatThrownBy(() -> AgentKey.read(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageNotContaining(pem.lines().toList().get(2));
    }
  }

  @Test
  void anAgentIsToldOfNoCommand() {
    Plan plan =
        Plans.with(
            "backends.a.before=one-command",
            "backends.a.after=two-command",
            "backends.a.watts=three-command",
            "backends.a.password=pw");
    String json = WireJson.write(Job.of(plan, plan.backends().get(0)).forAgent(3, List.of()));

    assertThat(json).doesNotContain("-command");
    assertThat(WireJson.read(json, Job.class))
        .isEqualTo(
            new Job(
                plan.backends().get(0).forAgent(3, List.of()),
                plan.workload(),
                Map.of(),
                ClosedLoop.USERS,
                plan.seed(),
                Job.Purpose.RUN));
  }

  @Test
  void anAgentGetsTheWholeWorkloadAndLoadsOnlyItsOwnJars() {
    CustomPlan custom =
        new CustomPlan(
            null,
            Map.of(),
            List.of(),
            List.of(
                new CustomPlan.Transaction(
                    "t",
                    1,
                    Duration.ZERO,
                    Duration.ofMillis(1),
                    Map.of("id", new Sql("csv(a.csv, id)", "w.yaml", 2)),
                    List.of(new Instruction.Send(new Sql("select 1", "w.yaml", 1))),
                    Protocol.PREPARED,
                    null,
                    null,
                    Route.REPLICA,
                    null)),
            1,
            List.of(),
            null,
            false,
            Map.of("a.csv", new CsvTable("a.csv", 1, Map.of("id", List.of("1")), ',')),
            Map.of("ids", new Sql("select 1", "w.yaml", 3)),
            null);
    Backend backend = Plans.with().backends().get(0);

    assertThat(
            WireJson.read(
                    WireJson.write(
                        new Job(
                            backend.forAgent(3, List.of("sent.jar")),
                            custom,
                            Map.of(),
                            ClosedLoop.USERS,
                            1,
                            Job.Purpose.DRILL)),
                    Job.class)
                .forAgent(3, List.of("own.jar")))
        .isEqualTo(
            new Job(
                backend.forAgent(3, List.of("own.jar")),
                custom,
                Map.of(),
                ClosedLoop.USERS,
                1,
                Job.Purpose.DRILL));
  }

  private static void readHost(Address agent, ChannelCredentials credentials) {
    ManagedChannel channel =
        Grpc.newChannelBuilderForAddress(agent.host(), agent.port(), credentials)
            .proxyDetector(target -> null)
            .overrideAuthority(AgentKey.SHARED_NAME)
            .build();
    try {
      StationGrpc.newBlockingStub(channel)
          .readHost(Wire.Greeting.newBuilder().setVersion(TestAgents.VERSION).build());
    } finally {
      channel.shutdownNow();
    }
  }
}
