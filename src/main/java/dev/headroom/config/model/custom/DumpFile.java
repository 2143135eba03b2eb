package dev.headroom.config.model.custom;

import com.google.common.io.Closeables;
import com.google.common.primitives.Bytes;
import dev.headroom.sql.RawBytes;
import dev.headroom.text.BadValueException;
import dev.headroom.text.TextFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file of SQL in UTF-8, of any size. It is read each time that it is needed, and must not change
 * in between, or what runs would not be what was checked.
 */
public record DumpFile(String path, long size, long modifiedMillis) {
  /** Small enough for the processor's cache, and for the collector to treat as ordinary. */
  private static final int CHUNK = 1 << 16;

  private static final int MOST_MB_A_LINE = 32;

  /** Empty for a pipe or UTF-16, and for what cannot be read. */
  public static Optional<DumpFile> of(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      long modified = Files.getLastModifiedTime(file).toMillis();
      return Bytes.contains(in.readNBytes(CHUNK), (byte) 0)
          ? Optional.empty()
          : Optional.of(new DumpFile(file.toString(), Files.size(file), modified));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * Each chunk has whole lines. The stream must be closed, and throws {@link BadValueException}.
   */
  Stream<String> chunks() {
    if (!of(Path.of(path)).equals(Optional.of(this))) {
      throw problem("has changed since Headroom started; run the command again");
    }
    try {
      InputStream in = new BufferedInputStream(Files.newInputStream(Path.of(path)));
      return Stream.iterate(
              next(in).replaceFirst("^\uFEFF", ""), chunk -> !chunk.isEmpty(), chunk -> next(in))
          .onClose(() -> Closeables.closeQuietly(in));
    } catch (IOException e) {
      throw problem("cannot be read");
    }
  }

  private String next(InputStream in) {
    try {
      byte[] most = new byte[CHUNK];
      ByteArrayOutputStream chunk = new ByteArrayOutputStream(CHUNK + CHUNK / 8);
      chunk.write(most, 0, in.readNBytes(most, 0, CHUNK));
      for (int next = 0; next != '\n' && (next = in.read()) >= 0; ) {
        chunk.write(next);
        if (chunk.size() > MOST_MB_A_LINE * 1_000_000) {
          throw problem("has a line of over " + MOST_MB_A_LINE + " MB; dump shorter inserts");
        }
      }
      return RawBytes.decode(chunk.toByteArray());
    } catch (IOException e) {
      throw problem("cannot be read to its end");
    }
  }

  private BadValueException problem(String what) {
    return TextFile.problem(Path.of(path), what);
  }
}
