package dev.headroom.cli.io;

import dev.headroom.analysis.trend.Trend;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ResultFolder;
import dev.headroom.text.BadInputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** Reads the runs that {@code trend} names. */
public final class RunHistory {
  private RunHistory() {}

  public static Trend read(List<Path> named) {
    List<Path> folders =
        named.stream().map(Results::folderOf).flatMap(RunHistory::runsIn).distinct().toList();
    boolean namesDiffer =
        folders.stream().map(Path::getFileName).distinct().count() == folders.size();
    Set<String> damaged = new ConcurrentSkipListSet<>();
    List<SavedResult> runs =
        folders.parallelStream()
            .<SavedResult>mapMulti(
                (folder, found) -> {
                  try {
                    found.accept(
                        new SavedResult(
                            String.valueOf(
                                namesDiffer ? folder.toAbsolutePath().getFileName() : folder),
                            Results.requireRun(
                                ResultFolder.readWithoutHolds(folder), folder.toString()),
                            Map.of()));
                  } catch (BadInputException e) {
                    damaged.add(String.valueOf(e.getMessage()));
                  }
                })
            .toList();
    if (runs.isEmpty()) {
      throw new BadInputException(String.join(System.lineSeparator(), damaged));
    }
    return Trend.of(runs, List.copyOf(damaged));
  }

  private static Stream<Path> runsIn(Path folder) {
    List<Path> inside =
        Stream.ofNullable(folder.toFile().listFiles())
            .flatMap(Stream::of)
            .map(File::toPath)
            .filter(RunHistory::isRun)
            .sorted()
            .toList();
    return (isRun(folder) || inside.isEmpty() ? Stream.of(folder) : inside.stream())
        .map(Path::normalize);
  }

  private static boolean isRun(Path folder) {
    return Files.exists(folder.resolve(ResultFolder.RESULT));
  }
}
