package dev.headroom.cli.io;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.Result;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Figures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the results that a command names. */
public final class Results {
  private Results() {}

  /** Each result goes by its folder's name, or by its path where names are the same. */
  public static List<SavedResult> read(List<Path> named) {
    List<Path> folders = named.stream().map(Results::folderOf).toList();
    List<Path> absolute =
        folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
    boolean namesDiffer =
        absolute.stream().map(Path::getFileName).distinct().count() == folders.size();
    boolean pathsDiffer = folders.stream().distinct().count() == folders.size();
    List<SavedResult> results = new ArrayList<>();
    for (Path folder : folders) {
      String name = String.valueOf(absolute.get(results.size()).getFileName());
      String path = folder + (pathsDiffer ? "" : " #" + (results.size() + 1));
      results.add(ResultFolder.readWithTimelines(folder, namesDiffer ? name : path));
    }
    for (SavedResult other : results) {
      SavedResult first = results.get(0);
      if (other.result().isDrill() != first.result().isDrill()) {
        throw new BadInputException(
            "only one of %s and %s is a drill; name drills alone, or runs alone"
                .formatted(first.label(), other.label()));
      }
      if (other.result().by() != first.result().by()) {
        throw new BadInputException(
            "%s was run by %s and %s by %s, and users cannot be set against a rate; run both with the same ramp.by"
                .formatted(
                    first.label(),
                    Figures.word(first.result().by()),
                    other.label(),
                    Figures.word(other.result().by())));
      }
    }
    return results;
  }

  public static Result requireRun(Result result, String label) {
    if (result.isDrill()) {
      throw new BadInputException(
          label + " holds a drill, which has no cutoff; `report` sets drills side by side");
    }
    return result;
  }

  public static boolean isProbe(Path named) {
    return ProbeFile.isIn(folderOf(named));
  }

  /** Each probe goes by its name, with its folder where names are the same. */
  public static List<SavedProbe> probes(List<Path> named) {
    List<SavedProbe> probes = named.stream().map(Results::folderOf).map(ProbeFile::read).toList();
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
  public static Path folderOf(Path named) {
    return (named.endsWith(ResultFolder.RESULT) || named.endsWith(ProbeFile.NAME))
            && Files.isRegularFile(named)
        ? requireNonNullElse(named.getParent(), Path.of("."))
        : named;
  }
}
