package dev.headroom.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.headroom.jvm.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;

/**
 * Writes the archive for class-data sharing that the launcher and the image start Java with. It
 * fits only the Java and the jar that run this, so it cannot be part of the download.
 */
public final class ClassArchive {
  /** The classes that only work on a server loads, which the training run has not. */
  private static final Pattern FOR_SERVERS =
      Pattern.compile("((?:dev/headroom/(?:db|workload)|org/postgresql|org/mariadb)/.*)\\.class");

  private static final String JAR = System.getProperty("java.class.path");

  private ClassArchive() {}

  /** The one argument is the file to write. It appears whole, or not at all. */
  public static void main(String[] args) throws IOException {
    Path archive = Path.of(args[0]).toAbsolutePath();
    Path work = Files.createTempDirectory(archive.getParent(), "work");
    try {
      Path workload = work.resolve("training.yaml");
      Path list = work.resolve("classes.txt");
      Path dump = work.resolve("classes.jsa");
      Files.writeString(workload, Resources.text(ClassArchive.class, "training.yaml"));
      java(
          "-XX:DumpLoadedClassList=" + list,
          "-jar",
          JAR,
          "run",
          workload,
          "--out",
          work.resolve("out"));
      Stream<String> trained =
          Files.readAllLines(list).stream().filter(line -> !linksPicocli(line));
      Files.write(list, Stream.concat(trained, classesForServers().stream()).toList());
      java(
          "-Xshare:dump",
          "-XX:SharedClassListFile=" + list,
          "-XX:SharedArchiveFile=" + dump,
          "-cp",
          JAR);
      Files.move(dump, archive, ATOMIC_MOVE);
    } finally {
      PathUtils.deleteDirectory(work);
    }
  }

  /**
   * Java 17 archives classes of picocli's age only while they are not linked, as a lambda would.
   */
  private static boolean linksPicocli(String line) {
    return line.startsWith("@lambda-proxy") && line.contains("picocli/");
  }

  private static List<String> classesForServers() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      return jar.stream()
          .map(entry -> FOR_SERVERS.matcher(entry.getName()))
          .filter(Matcher::matches)
          .map(name -> name.group(1))
          .toList();
    }
  }

  /** The exit code is not read: a training run on a busy machine may fail, and has still served. */
  private static void java(Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    new ProcessBuilder(command).inheritIO().start().onExit().join();
  }
}
