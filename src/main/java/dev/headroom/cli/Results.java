package dev.headroom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.ResultFolder;
import dev.headroom.result.Saved;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads the results that a command names. */
final class Results {
  private Results() {}

  /** Each goes by its folder's name, or by its path where names are the same. */
  static List<Saved> read(List<Path> named) {
    List<Path> folders = named.stream().map(Results::folderOf).toList();
    List<Path> absolute =
        folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
    boolean namesDiffer =
        absolute.stream().map(Path::getFileName).distinct().count() == folders.size();
    boolean pathsDiffer = folders.stream().distinct().count() == folders.size();
    return IntStream.range(0, folders.size())
        .mapToObj(
            index ->
                Saved.read(
                    folders.get(index),
                    namesDiffer
                        ? String.valueOf(absolute.get(index).getFileName())
                        : folders.get(index) + (pathsDiffer ? "" : " #" + (index + 1))))
        .toList();
  }

  /** A run's result.json stands for its folder. */
  static Path folderOf(Path named) {
    return named.endsWith(ResultFolder.RESULT) && Files.isRegularFile(named)
        ? requireNonNullElse(named.getParent(), Path.of("."))
        : named;
  }

  /** {@code results/<name>-<UTC time>}. */
  static Path newFolder(String name) {
    DateTimeFormatter stamp =
        DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    return Path.of("results", ResultFolder.fileName(name) + "-" + stamp.format(Instant.now()));
  }
}
