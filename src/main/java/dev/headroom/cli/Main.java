package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.study.Cancellation;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/** The process: its streams, its exit code, and Ctrl-C. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Drivers log whole URLs, passwords included. Their errors reach the user as exceptions.
    LogManager.getLogManager().reset();
    // Libraries write digits, dates and small letters as the locale has them, in SQL and in logs
    // too.
    Locale.setDefault(Locale.ROOT);
    Cancellation cancellation = new Cancellation();
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    // The JVM ends when its hooks do, so this one holds it until the work has saved and cleaned up.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (!exitCode.isDone()) {
                    cancellation.request();
                    // Left to itself the JVM would exit with 128 plus the signal, which is 130 only
                    // for Ctrl-C.
                    Runtime.getRuntime().halt(exitCode.join());
                  }
                }));
    Surroundings surroundings =
        new Surroundings(
            writer(System.out, "stdout"),
            writer(System.err, "stderr"),
            errorsGoToTerminal(),
            System.getenv(),
            cancellation);
    try {
      exitCode.complete(Headroom.execute(surroundings, args));
    } finally {
      exitCode.complete(ExitCode.FAILED);
    }
    System.exit(exitCode.join());
  }

  /** A Windows console has a code page of its own. ASCII is what a job without a locale gets. */
  private static PrintWriter writer(PrintStream stream, String name) {
    Charset charset =
        Stream.of(name + ".encoding", "sun." + name + ".encoding", "native.encoding")
            .flatMap(property -> Stream.ofNullable(System.getProperty(property)))
            .filter(Charset::isSupported)
            .map(Charset::forName)
            .findFirst()
            .filter(found -> !found.equals(US_ASCII))
            .orElse(UTF_8);
    return new PrintWriter(stream, true, charset);
  }

  @SuppressWarnings("SystemConsoleNull") // Only where the system offers nothing better.
  private static boolean errorsGoToTerminal() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return System.console() != null;
    }
  }
}
