package dev.headroom.telemetry;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.error.OwnSqlException;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The volumes that a load writes to, where their free space can be known: the server tells it, or
 * runs on this machine.
 *
 * <p>The queries are in the engine's {@code space.sql}, and take the tablespace, or empty text, as
 * a parameter. {@code free} gives the bytes. Otherwise {@code folders} gives the server's {@code
 * home}, the folders of its {@code data} and its {@code log} from there, the {@code log_bytes} that
 * its log may reach, and a {@code process} or a {@code host} by which to know that it is here.
 * {@code log-present} gives the bytes that the log has already.
 */
public final class DiskSpace {
  /** File systems that may hold much more than their free space. */
  private static final Set<String> COMPRESSING = Set.of("zfs", "btrfs");

  /**
   * A disk that holds the data, the log or both.
   *
   * @param logBytes the most that the log may add there
   * @param free may be asked from any thread
   */
  public record Volume(String name, boolean holdsData, long logBytes, LongSupplier free) {
    /** A load writes its data once more to the log. */
    public long neededFor(long dataBytes) {
      return (holdsData ? dataBytes : 0) + Math.min(dataBytes, logBytes);
    }
  }

  /** {@code home} is empty unless the server's folder is on this machine. */
  private record Folders(Optional<String> home, String data, String log, long logBytes) {
    static Folders of(ResultSet row, Backend backend) throws SQLException {
      String home = row.getString("home");
      return new Folders(
          Engines.isEmbedded(backend)
              ? Optional.ofNullable(home)
              : LocalServer.home(backend, home, row.getInt("process"), row.getString("host")),
          requireNonNullElse(row.getString("data"), ""),
          requireNonNullElse(row.getString("log"), ""),
          row.getLong("log_bytes"));
    }
  }

  private DiskSpace() {}

  /** Empty where it cannot be known. */
  public static List<Volume> of(Database database, DbConnection connection) throws SQLException {
    Backend backend = database.backend();
    String tablespace = requireNonNullElse(backend.tablespaces().tables(), "");
    List<Volume> volumes = new ArrayList<>();
    SqlScript sql = database.dialect().script("space.sql");
    for (long free : ask(connection, sql.find("free"), DiskSpace::number, tablespace)) {
      volumes.add(new Volume("the database's files", true, 0, () -> free));
    }
    for (Folders each :
        ask(connection, sql.find("folders"), row -> Folders.of(row, backend), tablespace)) {
      if (each.home.isPresent()) {
        List<Long> present = ask(connection, sql.find("log-present"), DiskSpace::number);
        long logBytes = Math.max(0, each.logBytes - (present.isEmpty() ? 0 : present.get(0)));
        volumes.addAll(local(each.home.get(), each, logBytes));
      }
    }
    return volumes;
  }

  private static long number(ResultSet row) throws SQLException {
    long bytes = row.getLong(1);
    if (row.wasNull()) {
      throw new OwnSqlException("the server does not tell");
    }
    return bytes;
  }

  private static List<Volume> local(String home, Folders folders, long logBytes) {
    try {
      Path data = visible(Path.of(home), folders.data());
      Path log = visible(Path.of(home), folders.log());
      FileStore dataStore = Files.getFileStore(data);
      FileStore logStore = Files.getFileStore(log);
      if (COMPRESSING.contains(dataStore.type())) {
        return List.of();
      }
      return dataStore.equals(logStore)
          ? List.of(volume(data, true, logBytes))
          : List.of(volume(data, true, 0), volume(log, false, logBytes));
    } catch (IOException | InvalidPathException e) {
      return List.of();
    }
  }

  /** Only the server's own account may look inside its home. */
  private static Path visible(Path home, String folder) {
    Path path = home.resolve(folder);
    return path.startsWith(home) && !Files.exists(path) ? home : path;
  }

  private static Volume volume(Path folder, boolean holdsData, long logBytes) {
    return new Volume(
        "the disk of " + folder, holdsData, logBytes, folder.toFile()::getUsableSpace);
  }

  /** No rows if the engine has no such query, or the account may not run it. */
  private static <T> List<T> ask(
      DbConnection connection,
      Optional<String> query,
      DbConnection.RowReader<T> reader,
      Object... parameters)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    if (query.isPresent()) {
      connection.attempt(() -> rows.addAll(connection.query(query.get(), reader, parameters)));
    }
    return rows;
  }
}
