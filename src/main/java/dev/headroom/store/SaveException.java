package dev.headroom.store;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A file of the result could not be written. The message is for the user. */
public final class SaveException extends RuntimeException {
  SaveException(Path file, IOException cause) {
    super(
        "cannot write %s (%s); make room there or choose another folder with --out. Any steps saved before are complete, and --resume continues from them"
            .formatted(file, reason(cause)),
        cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof FileSystemException e) {
      return requireNonNullElse(
          e.getReason(),
          e instanceof AccessDeniedException
              ? "permission denied"
              : "something is in the way at " + e.getFile());
    }
    return String.valueOf(cause.getMessage());
  }
}
