package dev.headroom.probe;

import dev.headroom.text.Figures;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** The one file that a probe writes to. It is always new, so no one's data can be in it. */
record TestFile(Path path, long sizeBytes, String fileSystem, long capacityBytes) {
  /** A database may live on the volume, and must not find it full. */
  private static final double ROOM_TO_SPARE = 1.1;

  static void requireRoom(String name, long neededBytes) {
    Path directory = directory(name);
    try {
      long free = Files.getFileStore(directory).getUsableSpace();
      if (free < ROOM_TO_SPARE * neededBytes) {
        throw new ProbeException(
            "%s has %s free, and the probe needs %s and a tenth to spare; lower the size, or make room"
                .formatted(
                    name, Figures.bytes((double) free), Figures.bytes((double) neededBytes)));
      }
    } catch (IOException e) {
      throw new ProbeException(
          "cannot tell how much room " + name + " has (" + e.getMessage() + ")");
    }
  }

  static TestFile create(String name, long sizeBytes) {
    Path directory = directory(name);
    try {
      FileStore store = Files.getFileStore(directory);
      long capacity = store.getTotalSpace();
      Path path = Files.createTempFile(directory, "headroom-probe-", ".tmp");
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
        file.setLength(sizeBytes);
      } catch (IOException e) {
        Files.delete(path);
        throw e;
      }
      return new TestFile(path, sizeBytes, store.type(), capacity);
    } catch (IOException e) {
      throw new ProbeException(
          "cannot create a file of %s in %s (%s)"
              .formatted(Figures.bytes((double) sizeBytes), name, e.getMessage()));
    }
  }

  private static Path directory(String name) {
    try {
      Path directory = Path.of(name).toAbsolutePath();
      BasicFileAttributes kind = Files.readAttributes(directory, BasicFileAttributes.class);
      if (!kind.isDirectory()) {
        throw new ProbeException(
            "%s is %s, and a probe writes only to a file of its own; name a directory on that storage"
                .formatted(name, kind.isOther() ? "a device" : "a file"));
      }
      if (!Files.isWritable(directory)) {
        throw new ProbeException(
            "this account may not write to %s; name another directory on that storage, or use another account"
                .formatted(name));
      }
      return directory;
    } catch (IOException | InvalidPathException e) {
      throw new ProbeException(
          "there is no directory %s that this account can reach; create it on the storage to be measured"
              .formatted(name));
    }
  }

  /** These may accept direct I/O, and serve it from memory all the same. */
  boolean isInMemory() {
    return List.of("tmpfs", "ramfs", "devtmpfs").contains(fileSystem);
  }

  void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new ProbeException("cannot remove the test file " + path + "; delete it yourself");
    }
  }
}
