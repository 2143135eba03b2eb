package dev.headroom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.ResultFolder;
import dev.headroom.result.Saved;
import dev.headroom.result.SavedProbe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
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

  static boolean isProbe(Path named) {
    return SavedProbe.isIn(folderOf(named));
  }

  /** Each goes by its name, with its folder where names are the same. */
  static List<SavedProbe> probes(List<Path> named) {
    List<SavedProbe> probes = named.stream().map(Results::folderOf).map(SavedProbe::read).toList();
    List<String> names = probes.stream().map(SavedProbe::name).toList();
    return IntStream.range(0, probes.size())
        .mapToObj(
            index ->
                Collections.frequency(names, names.get(index)) == 1
                    ? probes.get(index)
                    : probes.get(index).named(names.get(index) + " (" + named.get(index) + ")"))
        .toList();
  }

  /** A result.json or a probe.json stands for its folder. */
  static Path folderOf(Path named) {
    return (named.endsWith(ResultFolder.RESULT) || named.endsWith(SavedProbe.FILE))
            && Files.isRegularFile(named)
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
