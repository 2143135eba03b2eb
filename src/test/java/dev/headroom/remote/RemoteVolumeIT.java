package dev.headroom.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.IoPattern;
import dev.headroom.probe.FioJob;
import dev.headroom.probe.RealFio;
import dev.headroom.probe.Sample;
import dev.headroom.probe.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RemoteVolumeIT {
  @TempDir Path directory;

  private static FioJob writing(Duration time) {
    return new FioJob.Timed(
        new IoPattern("writes", 4096, 0, 1, 1, true, false), Duration.ZERO, time);
  }

  @Test
  void eachAgentHasAFileOfItsOwnAndRemovesItEvenInTheMiddleOfAPass() throws IOException {
    RealFio.assume();
    Path shared = Files.createDirectory(directory.resolve("shared"));
    AgentKey key = TestAgents.newKey(directory);
    try (TestAgents rigs = new TestAgents()) {
      List<Volume> volumes =
          new AgentCredentials(key, TestAgents.VERSION)
              .volumes(List.of(rigs.agent(key), rigs.agent(key)));

      assertThatThrownBy(() -> volumes.get(0).inspect(shared.resolve("none").toString(), 1))
          .hasMessageContainingAll("on agent 127.0.0.1:", "there is no directory");
      assertThat(
              volumes.stream()
                  .map(volume -> volume.create(shared.toString(), 1 << 24, () -> {}).name())
                  .toList())
          .doesNotHaveDuplicates();
      assertThat(shared.toFile().list()).hasSize(2);

      volumes.get(0).start(writing(Duration.ofSeconds(1)));
      volumes.get(1).start(writing(Duration.ofHours(1)));
      Sample.Flow writes = volumes.get(0).await(() -> {}).write();
      assertThat(writes.bytes()).isPositive().isEqualTo(writes.operations() * 4096);
      assertThat(writes.latencies()).isNotEmpty();

      volumes.forEach(Volume::close);
      assertThat(shared).isEmptyDirectory();
    }
  }
}
