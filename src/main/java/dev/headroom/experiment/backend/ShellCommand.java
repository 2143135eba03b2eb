package dev.headroom.experiment.backend;

import dev.headroom.config.model.Backend;
import dev.headroom.db.error.BackendException;
import dev.headroom.experiment.output.Progress;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** One of a backend's commands, run by the system's shell. {@code timeout} is null for none. */
public record ShellCommand(
    Backend backend, Role role, String command, Path directory, @Nullable Duration timeout) {
  /** The time that a process has to end when it is asked to, before it is killed. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** The characters read between two looks at the clock, as a command may never stop printing. */
  private static final int MOST_AT_ONCE = 1 << 16;

  public enum Role {
    BEFORE,
    AFTER,
    EVENT,
    WATTS
  }

  /** The command ran and failed. */
  static final class FailedException extends BackendException {
    private final Role role;

    FailedException(ShellCommand failed, String how) {
      super(failed.backend, "its " + Figures.word(failed.role) + " command " + how);
      role = failed.role;
    }
  }

  /** Whether an {@code after} command failed, by itself or on the way out of another failure. */
  public static boolean failedToCleanUp(Throwable error) {
    return Stream.concat(Stream.of(error), Arrays.stream(error.getSuppressed()))
        .anyMatch(cause -> cause instanceof FailedException failure && failure.role == Role.AFTER);
  }

  /** Runs to its end, or until {@code stop} holds, and passes on its lines, secrets included. */
  public void run(Consumer<String> printed, BooleanSupplier stop) {
    try {
      // A file, not a pipe: a server that the command starts keeps writing after the command ends.
      Path output = Files.createTempFile("headroom-" + Figures.word(role), ".log");
      try (Reader lines =
          new InputStreamReader(Files.newInputStream(output), Charset.defaultCharset())) {
        int code = await(start(output), lines, printed, stop);
        if (code != 0) {
          throw new FailedException(this, "ended with exit code " + code);
        }
      } finally {
        output.toFile().delete();
      }
    } catch (IOException e) {
      throw new BackendException(
          backend, "cannot run its " + Figures.word(role) + " command (" + e.getMessage() + ")", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Progress.CancelledException();
    }
  }

  private Process start(Path output) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            SystemUtils.IS_OS_WINDOWS ? forCmd(command) : List.of("sh", "-c", command));
    builder.environment().putAll(backend.environment());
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
          printed.accept(line.toString().stripTrailing());
          line.setLength(0);
        };
    long start = System.nanoTime();
    for (boolean ended = false; !ended; ) {
      ended = process.waitFor(100, TimeUnit.MILLISECONDS);
      // Only whole lines are shown, so that a secret is never split past its mask.
      for (int read = 0, next;
          (ended || read < MOST_AT_ONCE) && (next = output.read()) != -1;
          read++) {
        if (next == '\n') {
          flush.run();
        } else {
          line.append((char) next);
        }
      }
      if (stop.getAsBoolean()) {
        end(process);
        throw new Progress.CancelledException();
      }
      if (!ended && timeout != null && System.nanoTime() - start > timeout.toNanos()) {
        end(process);
        throw new FailedException(
            this,
            "did not end within "
                + Durations.show(timeout)
                + (role == Role.WATTS
                    ? ""
                    : " and was stopped; see why it hangs, or raise `command-timeout`"));
      }
    }
    if (!line.isEmpty()) {
      flush.run();
    }
    return process.exitValue();
  }

  /**
   * Ends a process with its children. The shell comes first, or it would go on to its next line.
   */
  private static void end(Process process) {
    List<ProcessHandle> family = withChildren(Stream.of(process.toHandle()));
    family.forEach(ProcessHandle::destroy);
    CompletableFuture.allOf(
            family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    withChildren(family.stream().filter(ProcessHandle::isAlive))
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static List<ProcessHandle> withChildren(Stream<ProcessHandle> parents) {
    return parents
        .flatMap(parent -> Stream.concat(Stream.of(parent), parent.descendants()))
        .toList();
  }
}
