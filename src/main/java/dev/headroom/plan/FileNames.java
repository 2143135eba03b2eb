package dev.headroom.plan;

import dev.headroom.jvm.Platform;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Paths as people write them, on whichever system they wrote the workload. */
final class FileNames {

  private FileNames() {}

  /** Throws {@link BadValueException}. */
  static Path resolve(Path home, String text) {
    try {
      Path literal = home.resolve(text).normalize();
      if (Files.exists(literal)) {
        return literal;
      }
      if (!Platform.WINDOWS && text.matches("(?s)([A-Za-z]:[\\\\/]|\\\\).*")) {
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
          "is no path on this system ("
              + e.getReason()
              + "); for other alphabets, use a UTF-8 locale such as LC_ALL=C.UTF-8");
    }
  }
}
