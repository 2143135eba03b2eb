package dev.headroom.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The built jar as a process of its own. */
final class Jar implements AutoCloseable {
  private static final Path FILE = Path.of("target/headroom.jar").toAbsolutePath();
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  final Process process;

  private final Path log;

  Jar(Path directory, Object... args) throws IOException {
    this(List.of(), directory, args);
  }

  /** The wrapper is a command that is given Java's own to run. */
  Jar(List<String> wrapper, Path directory, Object... args) throws IOException {
    log = Files.createTempFile(directory, "jar", ".log");
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(java(args));
    process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  private static List<String> java(Object... args) throws IOException {
    return Stream.concat(
            Stream.of(
                JAVA,
                // The second compiler would take half of a short run's CPU time.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // Small pages cost a start much time in a virtual machine. Only Linux has the flag.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                // A test may start the jar in a way that the archive does not fit.
                "-Xlog:cds*=off",
                "-XX:SharedArchiveFile=" + sharedClasses(),
                "-jar",
                FILE),
            Stream.of(args))
        .map(String::valueOf)
        .toList();
  }

  /** It saves each start a second of CPU time. The first JVM to need it makes it. */
  private static synchronized Path sharedClasses() throws IOException {
    Path home = FILE.resolveSibling("shared-classes/" + Files.getLastModifiedTime(FILE).toMillis());
    Path archive = Files.createDirectories(home).resolve("classes.jsa");
    Path log = home.resolve("log");
    try (FileChannel lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      if (Files.notExists(log)) {
        new ProcessBuilder(
                JAVA, "-cp", FILE.toString(), ClassArchive.class.getName(), archive.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .onExit()
            .join();
      }
    }
    return archive;
  }

  String output() throws IOException {
    return Files.readString(log);
  }

  /** Waits for something that the process must bring about before it ends. */
  void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(process.isAlive()).as("still running, after:\n%s", output()).isTrue();
      Thread.sleep(150);
    }
  }

  String expectExit(int expected) throws Exception {
    int exit = process.waitFor();
    assertThat(exit).as("exit code, after:\n%s", output()).isEqualTo(expected);
    return output();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
