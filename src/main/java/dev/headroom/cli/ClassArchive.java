package dev.headroom.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.headroom.db.Database;
import dev.headroom.db.engine.Engines;
import dev.headroom.jvm.ChildProcess;
import dev.headroom.jvm.Resources;
import dev.headroom.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.Strings;

/**
 * Writes the archive for class-data sharing that the launcher and the image start Java with. It
 * fits only the Java and the jar that run this, so it cannot be part of the download.
 */
public final class ClassArchive {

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

  /** The training run has no server, so it leaves these out. */
  private static List<String> classesForServers() throws IOException {
    String[] folders =
        Stream.concat(
                Stream.of(Database.class.getName(), Workload.class.getName()),
                Engines.driverClasses())
            .map(name -> ClassUtils.getPackageName(name).replace('.', '/') + "/")
            .toArray(String[]::new);
    try (ZipFile jar = new ZipFile(JAR)) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && Strings.CS.startsWithAny(name, folders))
          .map(FilenameUtils::removeExtension)
          .toList();
    }
  }

  /** The exit code is not read: a training run that fails on a busy machine has still served. */
  private static void java(Object... arguments) throws IOException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"), "-XX:TieredStopAtLevel=1");
    List<String> command = Stream.concat(java, Stream.of(arguments)).map(String::valueOf).toList();
    try (ChildProcess child = new ChildProcess(command, Path.of("").toAbsolutePath(), Map.of())) {
      child.await(System.out::println, () -> {});
    }
  }
}
