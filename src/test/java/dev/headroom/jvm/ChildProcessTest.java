package dev.headroom.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(60)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the commands are for sh")
class ChildProcessTest {
  private final List<String> lines = new ArrayList<>();

  private static ChildProcess sh(String script) throws IOException {
    return new ChildProcess(List.of("sh", "-c", script), Path.of("."), Map.of("WORD", "secret"));
  }

  @Test
  void linesArePassedOnWholeFromBothStreams() throws IOException {
    try (ChildProcess process = sh("printf 'a '; sleep 0.3; echo $WORD; printf last >&2; exit 3")) {
      assertThat(process.await(lines::add, () -> {})).isEqualTo(3);
    }
    assertThat(lines).containsExactly("a secret", "last");
  }

  @Test
  void givingUpEndsItsChildrenToo() throws Exception {
    Runnable giveUp =
        () -> {
          if (!lines.isEmpty()) {
            throw new CancellationException();
          }
        };
    ProcessHandle child;
    try (ChildProcess process = sh("sleep 600 & echo $!; wait")) {
      assertThatThrownBy(() -> process.await(lines::add, giveUp))
          .isInstanceOf(CancellationException.class);
      child = ProcessHandle.of(Long.parseLong(lines.get(0))).orElseThrow();
    }
    // An orphan that nobody has reaped yet has no command.
    assertThat(child.info().command()).isEmpty();
  }
}
