package dev.headroom.grow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.TriggerSwitch;
import dev.headroom.db.table.Table;
import dev.headroom.db.table.TableLoader;
import dev.headroom.grow.plan.GrowthPlan;
import dev.headroom.grow.plan.TableGrowth;
import dev.headroom.grow.plan.TableNaming;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table {@code headroom_growth}: the growths of a database, and the one that is under way. */
public record GrowthRecord(Catalog catalog) {
  public static final String NAME = "headroom_growth";
  private static final int PART = 2000;
  private static final Table TABLE =
      Table.of(NAME, "part integer, body varchar(" + PART + ")", "part");

  /** A class of its own, so that a load which finds no record need not start Jackson. */
  private static final class Json {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
  }

  /**
   * All that it takes to go on after a kill.
   *
   * @param triggers by the names of their tables
   * @param lists the rows of the workload's queries before it began
   */
  record Unfinished(
      int times,
      GrowthPlan plan,
      Map<String, TriggerSwitch.Statements> triggers,
      Map<String, KeyQueries.Rows> lists) {
    Unfinished with(GrowthPlan changed) {
      return new Unfinished(times, changed, triggers, lists);
    }
  }

  /** {@code finished} has the latest last. */
  record Saved(List<Growth> finished, @Nullable Unfinished unfinished) {
    Growth latest() {
      return finished.isEmpty() ? Growth.NONE : finished.get(finished.size() - 1);
    }
  }

  /**
   * The growth that the data has now. Throws if one is unfinished, as rows and triggers may be
   * missing.
   */
  public Growth current() throws SQLException {
    Saved saved = read();
    if (saved.unfinished != null) {
      throw catalog
          .database()
          .refusal(
              "its growth to %1$s times the data is not finished; go on with `grow --times %1$s`. If you have restored the database since, drop the table %2$s"
                  .formatted(saved.unfinished.times, NAME));
    }
    return saved.latest();
  }

  /** Whether a growth, finished or not, has one of these tables. */
  public boolean includesAny(Collection<String> tables) throws SQLException {
    Saved saved = read();
    Stream<String> begun =
        Stream.ofNullable(saved.unfinished)
            .flatMap(each -> each.plan.growing())
            .map(TableGrowth::name);
    return Stream.concat(saved.latest().factors().keySet().stream(), begun)
        .map(TableNaming::bare)
        .anyMatch(tables::contains);
  }

  /** Without the growths that a restore has undone, which may leave this table. */
  Saved read() throws SQLException {
    String text =
        exists()
            ? String.join(
                "",
                catalog
                    .connection()
                    .query("select body from " + NAME + " order by part", row -> row.getString(1)))
            : "";
    try {
      Saved saved =
          text.isEmpty() ? new Saved(List.of(), null) : Json.MAPPER.readValue(text, Saved.class);
      List<Growth> valid = new ArrayList<>(saved.finished);
      while (!valid.isEmpty() && !holds(valid.get(valid.size() - 1))) {
        valid.remove(valid.size() - 1);
      }
      return new Saved(valid, saved.unfinished);
    } catch (JsonProcessingException e) {
      throw catalog
          .database()
          .refusal(
              "the table "
                  + NAME
                  + " is damaged, so the size of the data is not known; restore the copy");
    }
  }

  /** A workload may empty one table, or add many rows to one, so no single table decides. */
  private boolean holds(Growth growth) throws SQLException {
    int holding = 0;
    for (Map.Entry<String, Long> witness : growth.witnesses().entrySet()) {
      String row =
          "select 1 from %s limit 1 offset %s".formatted(witness.getKey(), witness.getValue() - 1);
      if (catalog.hasTable(witness.getKey())
          && !catalog.connection().first(1, row, any -> true).isEmpty()) {
        holding++;
      }
    }
    return 2 * holding >= growth.witnesses().size();
  }

  /** In a dump that a setup has loaded, the comment goes on with that setup's mark. */
  private boolean exists() throws SQLException {
    Database database = catalog.database();
    return database.dialect().server().triggers().isPresent()
        && catalog
            .comments(List.of(TABLE))
            .getOrDefault(NAME, "")
            .startsWith(TableLoader.OWNER_MARK);
  }

  void write(Saved saved) throws SQLException {
    DbConnection connection = catalog.connection();
    if (!exists()) {
      catalog.database().loader().createTable(connection, TABLE, catalog.database().backend());
    }
    List<List<?>> rows = new ArrayList<>();
    for (String part : Splitter.fixedLength(PART).split(json(saved))) {
      rows.add(List.of(rows.size(), part));
    }
    connection.inTransaction(
        () -> {
          connection.execute("delete from " + NAME);
          connection.batch("insert into " + NAME + " (part, body) values (?, ?)", rows);
        });
  }

  private static String json(Saved saved) {
    try {
      return Json.MAPPER.writeValueAsString(saved);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For when the data is gone. */
  public void drop() throws SQLException {
    if (exists()) {
      catalog.connection().execute("drop table " + NAME);
    }
  }
}
