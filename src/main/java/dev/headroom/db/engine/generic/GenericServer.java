package dev.headroom.db.engine.generic;

import dev.headroom.config.model.Isolation;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Server;
import dev.headroom.db.dialect.ServerInfo;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.text.Figures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A server that tells only what it is. One that imitates {@code named} has that engine's settings
 * and counters too, but nothing stands behind them.
 */
record GenericServer(ServerInfo named) implements ServerInfo {
  /** From the weakest to the strictest. */
  private static final List<Isolation> STANDARD =
      List.of(Isolation.READ_COMMITTED, Isolation.REPEATABLE_READ, Isolation.SERIALIZABLE);

  @Override
  public Server identify(DbConnection connection) throws SQLException {
    return named.identify(connection);
  }

  @Override
  public Map<String, String> settings(DbConnection connection) {
    return Map.of();
  }

  /** The weakest that is at least as strict. A server may raise it again by itself. */
  @Override
  public Isolation isolation(DbConnection connection, Isolation wanted) throws SQLException {
    int before = connection.jdbc().getTransactionIsolation();
    Isolation given = weakestFrom(wanted, connection);
    if (standard(before).isPresent()) {
      connection.jdbc().setTransactionIsolation(before);
    }
    return given;
  }

  private static Isolation weakestFrom(Isolation wanted, DbConnection connection)
      throws SQLException {
    Connection jdbc = connection.jdbc();
    for (Isolation each : STANDARD) {
      int level = each.level;
      if (level >= wanted.level
          && jdbc.getMetaData().supportsTransactionIsolationLevel(level)
          && connection.attempt(() -> jdbc.setTransactionIsolation(level)).isEmpty()) {
        Optional<Isolation> given = standard(jdbc.getTransactionIsolation());
        if (given.isPresent() && given.get().level >= level) {
          return given.get();
        }
      }
    }
    throw new OwnSqlException(
        "it offers no isolation level that is as strict as %s; choose a weaker `isolation`, or an engine with transactions"
            .formatted(Figures.word(wanted)));
  }

  private static Optional<Isolation> standard(int level) {
    return Isolation.ofLevel(level).filter(STANDARD::contains);
  }

  @Override
  public long logPosition(String text) {
    return named.logPosition(text);
  }
}
