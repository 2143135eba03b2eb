package dev.headroom.result;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** What the {@code probe} command saves. */
public record SavedProbe(int format, String name, String headroom, Instant started, Probe probe) {
  public static final String FILE = "probe.json";

  public static boolean isIn(Path directory) {
    return Files.exists(directory.resolve(FILE));
  }

  public static SavedProbe read(Path directory) {
    return ResultJson.read(
        directory.resolve(FILE), SavedProbe.class, saved -> Coherence.check(saved.probe()));
  }

  public void save(Path directory) {
    WholeFile.write(directory.resolve(FILE), ResultJson.write(this));
  }

  public SavedProbe named(String newName) {
    return new SavedProbe(format, newName, headroom, started, probe);
  }
}
