package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.jvm.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The download, unpacked into a folder with a space in its name, and linked into the PATH. */
@Timeout(300)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh")
class LauncherIT {
  /** Tells where the first class of Headroom came from. */
  private static final String SOURCE =
      "JAVA_OPTS=-Xlog:class+load headroom --version | grep 'dev.headroom.cli.Main source'";

  @TempDir Path home;

  @BeforeEach
  void install() throws Exception {
    Path archive = Path.of("target/headroom-" + Release.VERSION.split("\\+", 2)[0] + ".tar.gz");
    sh(
        0,
        """
        mkdir 'my tools' bin
        tar -xzf '%s' -C 'my tools' --strip-components=1
        ln -s '../my tools/bin/headroom' bin/headroom
        echo 'exit 0' > bin/nice
        chmod +x bin/nice"""
            .formatted(archive.toAbsolutePath()));
  }

  @Test
  void argumentsAndTheExitCodePassUnchangedAndHintsCanBePasted() throws Exception {
    assertThat(sh(0, "headroom --version")).isEqualTo("Headroom " + Release.VERSION + "\n");
    assertThat(sh(0, "headroom init --out 'a *.yaml'")).contains("\n  headroom plan 'a *.yaml'\n");
    assertThat(home.resolve("a *.yaml")).exists();
    assertThat(sh(0, "'my tools/bin/headroom' init"))
        .contains("\n  'my tools/bin/headroom' run quickstart.yaml\n");
    assertThat(sh(2, "headroom run absent.yaml")).contains("absent.yaml");
  }

  @Test
  void laterStartsShareTheClassesButNeverThoseOfAnotherJar() throws Exception {
    // Java 17 archives only its own classes if the jar's path has a space.
    sh(0, "mv 'my tools' tools; ln -sf ../tools/bin/headroom bin/headroom");
    // At the lowest priority, the other tests would starve the launcher's background work.
    Files.writeString(home.resolve("bin/nice"), "shift 2; \"$@\"; touch \"$HOME/ended\"");
    assertThat(sh(0, SOURCE)).contains("headroom.jar");
    sh(0, "until [ -e ended ]; do sleep 0.2; done; echo 'exit 0' > bin/nice");
    assertThat(sh(0, SOURCE)).contains("shared objects file");

    // Java itself compares only the size and the time, which two builds can share.
    sh(0, "cd tools/lib; cp -p headroom.jar next.jar; mv next.jar headroom.jar");
    assertThat(sh(0, SOURCE)).contains("headroom.jar");
  }

  @Test
  void aMeasurementStartsNoWorkBesideItAndNeedsNoHome() throws Exception {
    sh(0, "headroom run --help");
    assertThat(home.resolve(".cache")).doesNotExist();
    assertThat(sh(0, "unset HOME; headroom --version")).startsWith("Headroom ");
  }

  @Test
  void theManualHasEveryFileThatItLinksToAndItsTutorialStarts() throws Exception {
    Path folder = home.resolve("my tools");
    for (Path page : ManualTest.pages()) {
      ManualTest.LINK
          .matcher(Files.readString(folder.resolve(page)))
          .results()
          .forEach(link -> assertThat(folder.resolve(page).resolveSibling(link.group(1))).exists());
    }
    assertThat(sh(0, "cd my*; headroom report results/throttled --out results/example"))
        .contains("iops-3000 serves");
  }

  @Test
  void aMissingJavaIsNamedWithTheRemedy() throws Exception {
    assertThat(sh(1, "JAVA_HOME=$PWD headroom --version"))
        .contains("needs Java 17 or later", "JAVA_HOME");
  }

  private String sh(int exit, String script) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script).directory(home.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME", home.toString(),
                "JAVA_HOME", System.getProperty("java.home"),
                "PATH", home.resolve("bin") + ":" + System.getenv("PATH")));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
    return output;
  }
}
