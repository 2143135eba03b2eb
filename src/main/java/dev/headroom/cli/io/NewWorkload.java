package dev.headroom.cli.io;

import dev.headroom.config.section.PlanReader;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a workload file that is not there yet, with the schema beside it. */
public final class NewWorkload {
  /** The first line of each example names this file. */
  public static final String SCHEMA = "headroom.schema.json";

  private NewWorkload() {}

  /** Checks the name before the work of making the workload. */
  public static void requireFree(Path file) {
    if (Files.exists(file)) {
      throw new BadInputException(
          file + " already exists and was left alone; name another file with --out");
    }
    if (!Files.isWritable(file.toAbsolutePath().resolveSibling("."))) {
      throw unwritable(file);
    }
  }

  public static void write(Path file, String text) {
    requireFree(file);
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
      Path schema = file.resolveSibling(SCHEMA);
      if (!Files.exists(schema)) {
        Files.writeString(schema, PlanReader.schema());
      }
    } catch (IOException e) {
      throw unwritable(file);
    }
  }

  private static BadInputException unwritable(Path file) {
    return new BadInputException(
        "cannot write " + file + "; name a file in a folder that you may write to with --out");
  }
}
