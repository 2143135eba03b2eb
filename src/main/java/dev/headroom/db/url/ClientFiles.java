package dev.headroom.db.url;

import dev.headroom.text.BadValueException;
import dev.headroom.text.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the files in which an engine's own client keeps its settings. */
public final class ClientFiles {
  private static final int MOST_MEGABYTES = 8;

  private ClientFiles() {}

  /** A file under the folder that a variable names; empty if the variable is not set. */
  public static Optional<Path> under(
      Map<String, String> environment, String variable, String file) {
    return Optional.ofNullable(environment.get(variable))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, file));
  }

  /** Stripped lines; none if the file is not there, or is another account's. */
  public static List<String> lines(Path file) {
    try {
      return Files.isReadable(file) && Files.isRegularFile(file)
          ? TextFile.contents(file, MOST_MEGABYTES, "shorten it", "try again")
              .lines()
              .map(String::strip)
              .toList()
          : List.of();
    } catch (BadValueException e) {
      throw new BadValueException("cannot be completed, since " + file + " " + e.getMessage());
    }
  }
}
