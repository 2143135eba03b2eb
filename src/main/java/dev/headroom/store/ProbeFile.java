package dev.headroom.store;

import dev.headroom.result.SavedProbe;
import dev.headroom.store.json.ResultJson;
import java.nio.file.Files;
import java.nio.file.Path;

/** The probe.json in a folder. */
public final class ProbeFile {
  public static final String NAME = "probe.json";

  private ProbeFile() {}

  public static boolean isIn(Path directory) {
    return Files.exists(directory.resolve(NAME));
  }

  public static SavedProbe read(Path directory) {
    return ResultJson.readProbe(directory.resolve(NAME));
  }

  public static void save(SavedProbe probe, Path directory) {
    WholeFile.write(directory.resolve(NAME), ResultJson.write(probe));
  }
}
