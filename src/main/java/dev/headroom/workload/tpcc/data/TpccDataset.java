package dev.headroom.workload.tpcc.data;

import dev.headroom.config.model.DataUse;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.table.Table;
import dev.headroom.grow.GrowthRecord;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.ownership.ForeignTables;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The nine tables and their procedures on one backend. */
public final class TpccDataset implements Dataset {
  /** About the share of a load that goes on rows; it only paces the progress bar. */
  private static final double FILLING_SHARE = 0.65;

  private final LoadRecord wanted;
  private final TpccNames names;
  private final TpccPlan.SqlStyle style;
  private final Catalog catalog;
  private final Database database;
  private final DbConnection connection;
  private final LoadProgress loadProgress;
  private final TpccObjects objects;

  public TpccDataset(LoadRecord wanted, TpccNames names, TpccPlan.SqlStyle style, Catalog catalog) {
    this.wanted = wanted;
    this.names = names;
    this.style = style;
    this.catalog = catalog;
    this.database = catalog.database();
    this.connection = catalog.connection();
    this.loadProgress = new LoadProgress(connection, names);
    this.objects = new TpccObjects(catalog, names);
  }

  @Override
  public Contents inspect() throws SQLException {
    List<Table> present = objects.present();
    if (present.isEmpty()) {
      return new Contents(State.ABSENT, "no data");
    }
    Optional<LoadRecord> record =
        present.contains(names.of(LoadRecord.TABLE))
            ? LoadRecord.read(connection, names)
            : Optional.empty();
    if (record.isPresent() && !record.get().equals(wanted)) {
      String found = record.get().describe() + ", where the workload asks for " + wanted.describe();
      return new Contents(State.DIFFERENT, found);
    }
    if (record.isPresent() && isGrown()) {
      return new Contents(
          State.DIFFERENT, record.get().describe() + ", and the rows that `grow` has added");
    }
    if (record.isPresent() && present.containsAll(objects.loaded())) {
      return new Contents(State.COMPLETE, wanted.describe());
    }
    boolean resumable = present.equals(objects.whileLoading()) && loadProgress.isOf(wanted);
    return new Contents(State.UNFINISHED, "an unfinished load", resumable);
  }

  /** The warehouses of a complete load that is there, whatever the workload asks for. */
  public OptionalInt loadedWarehouses() throws SQLException {
    return objects.present().containsAll(objects.loaded())
        ? LoadRecord.read(connection, names).stream().mapToInt(LoadRecord::warehouses).findFirst()
        : OptionalInt.empty();
  }

  @Override
  public long loadedBytes() throws SQLException {
    return loadedWarehouses().stream().mapToLong(Scale::bytesOf).sum();
  }

  @Override
  public List<String> foreignTables() throws SQLException {
    return new ForeignTables(catalog).list(TpccNames::isTableOfHeadroom);
  }

  @Override
  public void requireLoadable() throws SQLException {
    database.loader().requireTransactions(connection, List.of());
    objects.requireDroppable();
    if (style == TpccPlan.SqlStyle.PROCEDURES) {
      objects.requireProcedureNames();
    }
  }

  @Override
  public void requireDroppable() throws SQLException {
    objects.requireDroppable();
  }

  @Override
  public void load(Filler filler, LoadListener listener) throws SQLException {
    boolean resumed = inspect().resumable() && keepCompleteParts(listener);
    if (!resumed) {
      drop();
      objects.createTables();
      connection.inTransaction(() -> loadProgress.begin(wanted));
    }
    database.loader().requireTransactions(connection, objects.loaded());
    filler.fill(fraction -> listener.advanced("loading rows", FILLING_SHARE * fraction));
    TpccLoader loader = new TpccLoader(database, names, wanted.seed(), wanted.warehouses());
    listener.advanced("counting the rows", FILLING_SHARE);
    loader.verify();
    double rest = 1 - FILLING_SHARE;
    loader.finish(resumed, done -> listener.advanced("building keys", FILLING_SHARE + rest * done));
    objects.recordTables().seal();
    connection.execute("drop table " + loadProgress.tableName());
    connection.inTransaction(() -> wanted.write(connection, names));
  }

  /** False if the parts cannot be trusted, as when something else has written to them. */
  private boolean keepCompleteParts(LoadListener listener) throws SQLException {
    for (TpccTable table : TpccTable.values()) {
      listener.advanced("checking the rows that are there", 0);
      if (!loadProgress.tidy(database.loader(), table)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean drop() throws SQLException {
    boolean grown = isGrown();
    boolean dropped = objects.drop();
    if (grown) {
      new GrowthRecord(catalog).drop();
    }
    return dropped;
  }

  /** A custom workload can grow these tables too. */
  private boolean isGrown() throws SQLException {
    return new GrowthRecord(catalog)
        .includesAny(objects.loaded().stream().map(Table::name).toList());
  }

  @Override
  public void check(Consumer<Check> findings) throws SQLException {
    Consistency.check(connection, database.loader(), names, wanted.warehouses(), findings);
  }

  @Override
  public Map<String, String> facts() throws SQLException {
    String orders = Long.toString(ledgerCount());
    return new TreeMap<>(
        Map.of(
            "data",
            wanted.describeRows(),
            DataUse.ORDERS,
            orders,
            "sql",
            style.on(database.dialect().portable())));
  }

  @Override
  public long ledgerCount() throws SQLException {
    return connection.one(
        names.in("select sum(cast(d_next_o_id - 3001 as decimal(18))) from district"),
        row -> row.getLong(1));
  }

  @Override
  public void prepare() throws SQLException {
    database.loader().requireTransactions(connection, objects.loaded());
  }

  @Override
  public void install() throws SQLException {
    if (style == TpccPlan.SqlStyle.PROCEDURES) {
      objects.installProcedures();
    }
  }
}
