package dev.headroom.workload;

import dev.headroom.config.model.custom.KeySample;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What users do, and the data that they do it to. */
public interface Workload {
  Mix mix();

  /** What a reader of the results must be told about this workload. */
  String disclaimer();

  List<String> deviations();

  /** A word for how its SQL is sent, where there is a choice. */
  default Optional<String> style(Dialect dialect) {
    return Optional.empty();
  }

  /** The type of transaction whose commits {@link Dataset#ledgerCount} counts, if there is one. */
  Optional<String> ledgerType();

  /** Roughly what the data takes on disk once loaded, if that can be told beforehand. */
  OptionalLong estimatedBytes();

  /** This workload with what {@link Dataset#sampleKeys} gave. Until then, each such key is null. */
  default Workload withKeys(Map<String, KeySample> keys) {
    return this;
  }

  /** The transactions for loaded and prepared data. Making them needs no connection. */
  Script script(Dialect dialect);

  /** Puts one of so many parts of the rows into the empty tables of a load that has begun. */
  void fill(Database database, int part, int parts, Dataset.Progress progress) throws SQLException;

  /** The workload's data on one backend, reached through the given connection. */
  Dataset on(Database database, DbConnection connection);
}
