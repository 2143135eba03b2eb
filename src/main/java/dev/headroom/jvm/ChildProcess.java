package dev.headroom.jvm;

import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A program that Headroom started. Closing it ends it, with its children, if it still runs. */
public final class ChildProcess implements AutoCloseable {
  /** The time that a process has to end when it is asked to, and again when it is killed. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** The characters read between two waits, as a program may never stop printing. */
  private static final int MOST_AT_ONCE = 1 << 16;

  /** A file, not a pipe: a server that the program starts keeps writing after the program ends. */
  private final File output = Files.createTempFile("headroom-", ".log").toFile();

  private final Process process;

  public ChildProcess(List<String> command, Path directory, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().putAll(environment);
    try {
      process = builder.redirectErrorStream(true).redirectOutput(output).start();
    } catch (IOException e) {
      output.delete();
      throw e;
    }
    process.getOutputStream().close();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /**
   * Gives the exit code. It passes on only whole lines, so that a secret is never split past its
   * mask. {@code whileWaiting} may throw to give up, and is called once more after the end.
   */
  public int await(Consumer<String> printed, Runnable whileWaiting) throws IOException {
    StringBuilder line = new StringBuilder();
    try (Reader text = new FileReader(output, Charset.defaultCharset())) {
      for (boolean ended = false; !ended; whileWaiting.run()) {
        ended = process.waitFor(100, TimeUnit.MILLISECONDS);
        for (int read = 0, next;
            (ended || read < MOST_AT_ONCE) && (next = text.read()) != -1;
            read++) {
          if (next == '\n') {
            printed.accept(line.toString().stripTrailing());
            line.setLength(0);
          } else {
            line.append((char) next);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (!line.isEmpty()) {
      printed.accept(line.toString().stripTrailing());
    }
    return process.exitValue();
  }

  /** Waits for the end, since Windows deletes no file that a process has open. */
  @Override
  public void close() {
    end(end(List.of(process.toHandle()), ProcessHandle::destroy), ProcessHandle::destroyForcibly);
    output.delete();
  }

  /** A parent comes before its children, or a shell would go on to its next line. */
  private static List<ProcessHandle> end(
      List<ProcessHandle> parents, Consumer<ProcessHandle> signal) {
    List<ProcessHandle> family =
        parents.stream()
            .filter(ProcessHandle::isAlive)
            .flatMap(parent -> Stream.concat(Stream.of(parent), parent.descendants()))
            .toList();
    family.forEach(signal);
    CompletableFuture.allOf(
            family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    return family;
  }
}
