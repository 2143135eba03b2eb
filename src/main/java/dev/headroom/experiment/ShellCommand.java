package dev.headroom.experiment;

import dev.headroom.config.model.Backend;
import dev.headroom.db.BackendException;
import dev.headroom.text.Figures;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** One of a backend's commands, run by the system's shell. */
record ShellCommand(Backend backend, Role role, String command, Path directory) {
  enum Role {
    BEFORE,
    AFTER,
    WATTS
  }

  /** The command ran and failed. */
  static final class FailedException extends BackendException {
    private final Role role;

    FailedException(ShellCommand failed, int exitCode) {
      super(
          failed.backend,
          "its " + Figures.word(failed.role) + " command ended with exit code " + exitCode);
      role = failed.role;
    }
  }

  /** Whether an {@code after} command failed, by itself or on the way out of another failure. */
  static boolean failedToCleanUp(Throwable error) {
    return Stream.concat(Stream.of(error), Arrays.stream(error.getSuppressed()))
        .anyMatch(cause -> cause instanceof FailedException failure && failure.role == Role.AFTER);
  }

  /** Runs to its end, or until {@code stop} holds, and passes on the lines that it prints. */
  void run(Consumer<String> printed, BooleanSupplier stop) {
    try {
      // A file, not a pipe: a server that the command starts keeps writing after the command ends.
      Path output = Files.createTempFile("headroom-" + Figures.word(role), ".log");
      try (Reader lines =
          new InputStreamReader(Files.newInputStream(output), Charset.defaultCharset())) {
        int code = await(start(output), lines, printed, stop);
        if (code != 0) {
          throw new FailedException(this, code);
        }
      } finally {
        output.toFile().delete();
      }
    } catch (IOException e) {
      throw new BackendException(
          backend, "cannot run its " + Figures.word(role) + " command (" + e.getMessage() + ")", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Cancellation.CancelledException();
    }
  }

  private Process start(Path output) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            SystemUtils.IS_OS_WINDOWS ? forCmd(command) : List.of("sh", "-c", command));
    builder.environment().put(Backend.NAME_VARIABLE, backend.name());
    Process process =
        builder
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    process.getOutputStream().close();
    return process;
  }

  /**
   * With /s, cmd.exe takes off the outer quotes and leaves the command's own. Java passes on an
   * argument that is in quotes, unless a backslash comes before the last.
   */
  private static List<String> forCmd(String command) {
    return List.of("cmd.exe", "/d", "/s", "/c", "\"" + command + " \"");
  }

  private int await(Process process, Reader output, Consumer<String> printed, BooleanSupplier stop)
      throws IOException, InterruptedException {
    StringBuilder line = new StringBuilder();
    Runnable flush =
        () -> {
          printed.accept(backend.redact(line.toString().stripTrailing()));
          line.setLength(0);
        };
    for (boolean ended = false; !ended; ) {
      ended = process.waitFor(100, TimeUnit.MILLISECONDS);
      // Only whole lines are shown, so that a secret is never split past its mask.
      for (int next = output.read(); next != -1; next = output.read()) {
        if (next == '\n') {
          flush.run();
        } else {
          line.append((char) next);
        }
      }
      if (stop.getAsBoolean()) {
        Stream.concat(process.descendants(), Stream.of(process.toHandle()))
            .toList()
            .forEach(ProcessHandle::destroy);
        throw new Cancellation.CancelledException();
      }
    }
    if (!line.isEmpty()) {
      flush.run();
    }
    return process.exitValue();
  }
}
