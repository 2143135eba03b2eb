package dev.headroom.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.headroom.jvm.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One running fio. */
final class FioProcess implements AutoCloseable {
  private static final Duration LAST_REQUESTS = Duration.ofSeconds(10);

  private final Process process;
  private final CompletableFuture<String> output;
  private final CompletableFuture<String> errors;

  private FioProcess(Process process) {
    this.process = process;
    output = collect(process.getInputStream());
    errors = collect(process.getErrorStream());
  }

  /** No shell comes between. */
  static FioProcess start(List<String> options, Path directory) throws IOException {
    return new FioProcess(
        new ProcessBuilder(Stream.concat(Stream.of("fio"), options.stream()).toList())
            .directory(directory.toFile())
            .start());
  }

  private static CompletableFuture<String> collect(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            return "";
          }
        },
        Threads.each("fio"));
  }

  /** What it printed, if it ended well. */
  String await(Runnable whileWaiting) {
    while (!endsWithin(Duration.ofMillis(100))) {
      whileWaiting.run();
    }
    if (process.exitValue() != 0) {
      // Ctrl-C reaches fio as well, and is the better explanation.
      whileWaiting.run();
      throw new ProbeException(
          "fio failed with exit code %s (%s)"
              .formatted(
                  process.exitValue(),
                  errors.join().lines().distinct().limit(3).collect(joining("; "))));
    }
    return output.join();
  }

  private boolean endsWithin(Duration time) {
    try {
      return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
  }

  /** Waits for it to let go of the file, which Windows would not delete otherwise. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    endsWithin(LAST_REQUESTS);
  }
}
