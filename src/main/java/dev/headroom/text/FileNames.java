package dev.headroom.text;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.apache.commons.lang3.SystemUtils;

/** Paths as people write them, on whichever system they wrote the workload. */
public final class FileNames {
  private FileNames() {}

  /** Throws {@link BadValueException}. */
  public static Path resolve(Path home, String text) {
    try {
      Path literal = home.resolve(text).normalize();
      if (Files.exists(literal)) {
        return literal;
      }
      if (!SystemUtils.IS_OS_WINDOWS && text.matches("(?s)([A-Za-z]:[\\\\/]|\\\\).*")) {
        throw new BadValueException(
            "is a path on Windows, which this is not; give this machine's, or one from the workload's folder");
      }
      String own = text.replace('\\', File.separatorChar);
      return (own.matches("(?s)~[\\\\/].*")
              ? Path.of(System.getProperty("user.home"), own.substring(2))
              : home.resolve(own))
          .normalize();
    } catch (InvalidPathException e) {
      throw new BadValueException(
          "is no path on this system (%s); for other alphabets, use a UTF-8 locale such as LC_ALL=C.UTF-8"
              .formatted(e.getReason()));
    }
  }

  public static String requireJar(Path file) {
    try {
      new JarFile(file.toFile()).close();
      return file.toString();
    } catch (IOException e) {
      throw TextFile.problem(
          file, "is not a jar that this account can read; name the driver's .jar file");
    }
  }
}
