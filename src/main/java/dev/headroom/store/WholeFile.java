package dev.headroom.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.SystemUtils;

/** Replaces a file so that it is always whole: the old one or the new. */
public final class WholeFile {
  /** Windows replaces no file while a virus scanner or another reader has it open. */
  private static final int TRIES = SystemUtils.IS_OS_WINDOWS ? 20 : 1;

  private static final Duration RETRY = Duration.ofMillis(100);

  private WholeFile() {}

  public static void write(Path file, String text) {
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    try {
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      try (FileChannel channel =
          FileChannel.open(
              draft,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.WRITE)) {
        for (ByteBuffer bytes = UTF_8.encode(text); bytes.hasRemaining(); ) {
          channel.write(bytes);
        }
        channel.force(true);
      }
      move(draft, file);
    } catch (IOException e) {
      draft.toFile().delete();
      throw new SaveException(file, e);
    }
  }

  private static void move(Path draft, Path file) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (FileSystemException e) {
        if (tries == TRIES) {
          throw e;
        }
        LockSupport.parkNanos(RETRY.toNanos());
      }
    }
  }
}
