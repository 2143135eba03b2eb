package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.cli.command.Headroom;
import dev.headroom.cli.io.ExitCode;
import dev.headroom.jvm.Release;
import java.io.Console;
import java.io.PrintWriter;
import java.security.Security;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.LogManager;

/** The process: its streams, its exit code, and Ctrl-C. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // To set up the command line would double the time of this answer.
    if (args.length == 1 && args[0].equals("--version")) {
      System.out.println(Release.describe());
      return;
    }

    // Drivers log whole URLs, passwords included. Their errors reach the user as exceptions.
    LogManager.getLogManager().reset();
    // Libraries would write digits and dates by the locale, also in SQL and logs. Some drivers
    // refuse one without a language.
    Locale.setDefault(Locale.ENGLISH);
    // After a failover, a name may have another address.
    Security.setProperty("networkaddress.cache.ttl", "0");
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    Headroom headroom =
        new Headroom(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            Optional.ofNullable(System.console()).map(Console::writer),
            System.getenv());
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    // The JVM ends when its hooks do, so this one holds it until the work has saved and cleaned up.
    Runnable interrupt =
        () -> {
          if (!exitCode.isDone()) {
            headroom.cancel();
            // The JVM's own code is 128 plus the signal: 130 only for Ctrl-C.
            Runtime.getRuntime().halt(exitCode.join());
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(interrupt));
    try {
      exitCode.complete(headroom.execute(args));
    } finally {
      exitCode.complete(ExitCode.FAILED);
    }
    System.exit(exitCode.join());
  }
}
