package dev.headroom.grow;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.headroom.config.model.GrowPlan;
import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.dialect.TriggerSwitch;
import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.grow.plan.GrowthPlan;
import dev.headroom.grow.plan.GrowthPlanner;
import dev.headroom.grow.plan.KeyMapping;
import dev.headroom.grow.plan.TableGrowth;
import dev.headroom.grow.plan.TableSurvey;
import dev.headroom.text.Figures;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Carries out one growth. Each table gets all its copies in one transaction, parents first, so its
 * count of rows tells whether it is done. Not thread-safe.
 */
public final class Grower {
  /** Errors in the rows, and not of the server or the connection. */
  private static final Pattern OF_ROWS = Pattern.compile("(0A|2[1237]|4[245]|P0)...");

  /** Hears of each group of tables. It may throw to stop the work. */
  public interface Listener {
    void starting(List<TableGrowth> group, double fractionDone);
  }

  private final Catalog catalog;
  private final Database database;
  private final DbConnection connection;
  private final SqlScript forms;
  private final TriggerSwitch triggers;
  private final GrowthRecord record;
  private final KeyQueries queries;
  private final GrowthRecord.Saved saved;
  private final TableSurvey survey;

  /** {@code keyQueries} has the SQL of the workload's queries for keys, by their texts. */
  public Grower(Catalog catalog, Map<String, String> keyQueries) throws SQLException {
    this.catalog = catalog;
    this.database = catalog.database();
    this.connection = catalog.connection();
    this.forms = database.dialect().script("grow.sql");
    this.triggers =
        database
            .dialect()
            .server()
            .triggers()
            .orElseThrow(
                () ->
                    database.refusal("`grow` does not work on this engine; restore a larger copy"));
    this.record = new GrowthRecord(catalog);
    this.queries = new KeyQueries(connection, keyQueries);
    this.saved = record.read();
    this.survey = new TableSurvey(catalog);
    if (database.dialect().sessions().seesPooler(connection)) {
      throw database.refusal(
          "`grow` needs a session of its own; point `url` at the server itself, and not at a pooler");
    }
  }

  public Growth earlier() {
    return saved.latest();
  }

  public GrowthPlanner planner(GrowPlan settings) {
    return new GrowthPlanner(survey, settings, earlier().factors());
  }

  /** The plan of a growth that was stopped, which must end before another begins. */
  public Optional<GrowthPlan> unfinished(int times) {
    GrowthRecord.Unfinished begun = saved.unfinished();
    if (begun != null && begun.times() != times) {
      throw database.refusal(
          "its growth to %1$s times the data is not finished; go on with `--times %1$s`"
              .formatted(begun.times()));
    }
    return Optional.ofNullable(begun).map(GrowthRecord.Unfinished::plan);
  }

  /** The room that is still needed. */
  public long bytesToAdd(GrowthPlan plan) throws SQLException {
    long bytes = plan.addedBytes();
    for (TableGrowth table : plan.growing().toList()) {
      bytes -=
          saved.unfinished() != null && isDone(table) ? table.bytes() * (table.factor() - 1) : 0;
    }
    return bytes;
  }

  /** Gives the plan as it was carried out, without the tables whose copies the server refused. */
  public GrowthPlan grow(GrowthPlan planned, int times, Listener listener) throws SQLException {
    GrowthRecord.Unfinished work =
        saved.unfinished() == null ? begin(planned, times) : saved.unfinished();
    startSession();
    restoreTriggers(work.triggers().values(), saved.unfinished() != null);
    double done = 0;
    for (List<String> names : work.plan().groups()) {
      List<TableGrowth> group = growing(work.plan(), names);
      if (!group.isEmpty() && !areDone(group)) {
        listener.starting(group, done / Math.max(1, planned.addedBytes()));
        Optional<String> refusal = insert(work, group);
        if (refusal.isPresent()) {
          work = work.with(work.plan().refused(group, refusal.get()));
          record.write(new GrowthRecord.Saved(saved.finished(), work));
        }
      }
      done += group.stream().mapToDouble(table -> table.bytes() * (table.factor() - 1.0)).sum();
    }
    finish(work);
    return work.plan();
  }

  private static List<TableGrowth> growing(GrowthPlan plan, List<String> names) {
    return names.stream().map(plan::table).filter(TableGrowth::grows).toList();
  }

  /**
   * Tries every statement without rows, so that a missing right is found before anything has
   * changed.
   */
  private GrowthRecord.Unfinished begin(GrowthPlan plan, int times) throws SQLException {
    Map<String, KeyQueries.Rows> lists = queries.read(Map.of());
    startSession();
    Map<String, TriggerSwitch.Statements> switches = new TreeMap<>();
    for (TableGrowth table : plan.growing().toList()) {
      try {
        switches.put(table.name(), triggers.forInserts(connection, table.name()));
        tryWithoutRows(plan, table, requireNonNull(switches.get(table.name())));
      } catch (SQLException e) {
        String remedy =
            database.classify(e) == ErrorKind.SERVER_SETTING
                ? database.remedy(e)
                : "use the owner of the tables and their triggers";
        throw database.refusal(
            "this account cannot grow %s (%s), and nothing was changed; %s, or set that table's factor to 1"
                .formatted(table.title(), database.describe(e), remedy));
      }
    }
    GrowthRecord.Unfinished work = new GrowthRecord.Unfinished(times, plan, switches, lists);
    record.write(new GrowthRecord.Saved(saved.finished(), work));
    return work;
  }

  private void tryWithoutRows(
      GrowthPlan plan, TableGrowth table, TriggerSwitch.Statements statements) throws SQLException {
    connection.inTransaction(
        () -> {
          execute(triggers.isTransactional() ? statements.off() : List.of());
          execute(sql(plan).inserts(List.of(table), false));
          connection.rollback();
        });
  }

  private GrowthSql sql(GrowthPlan plan) {
    return new GrowthSql(forms, plan, earlier().times());
  }

  private void startSession() throws SQLException {
    connection.execute(forms.get("session"));
    // Not every operating system can tell that a client has gone.
    connection.attempt(() -> execute(forms.startingWith("session-")));
  }

  private boolean areDone(List<TableGrowth> group) throws SQLException {
    return saved.unfinished() != null && isDone(group.get(0));
  }

  private boolean isDone(TableGrowth table) throws SQLException {
    long rows = TableSurvey.count(connection, table.source());
    if (rows != table.rows() && rows != table.rows() * table.factor()) {
      throw database.refusal(
          "%s has %s, and had %s when the growth began, so that cannot go on; restore the copy, and drop the table %s"
              .formatted(
                  table.title(),
                  Figures.count(rows, "row"),
                  Figures.count(table.rows()),
                  GrowthRecord.NAME));
    }
    return rows != table.rows();
  }

  /** Gives the server's error, if it refused the rows. */
  private Optional<String> insert(GrowthRecord.Unfinished work, List<TableGrowth> group)
      throws SQLException {
    List<TriggerSwitch.Statements> switches =
        group.stream().map(table -> requireNonNull(work.triggers().get(table.name()))).toList();
    List<String> off = switches.stream().flatMap(each -> each.off().stream()).toList();
    List<String> on = switches.stream().flatMap(each -> each.on().stream()).toList();
    boolean isCycle =
        group.size() > 1
            || group.get(0).references().stream()
                .anyMatch(each -> each.parent().equals(group.get(0).name()));
    execute(triggers.isTransactional() ? List.of() : off);
    Optional<SQLException> error =
        connection.attempt(
            () ->
                connection.inTransaction(
                    () -> {
                      execute(forms.find("begin").stream().toList());
                      execute(forms.find("begin-cycle").filter(any -> isCycle).stream().toList());
                      execute(triggers.isTransactional() ? off : List.of());
                      execute(sql(work.plan()).inserts(group, true));
                      execute(triggers.isTransactional() ? on : List.of());
                    }));
    startSession();
    restoreTriggers(switches, true);
    if (error.isPresent() && !refusesRows(error.get())) {
      throw error.get();
    }
    // A table without transactions keeps the rows that came before the error.
    if (error.isPresent()) {
      isDone(group.get(0));
    }
    return error.map(database::describe);
  }

  private boolean refusesRows(SQLException error) {
    return database.dialect().errors().detail(error) == ErrorCodes.Detail.BAD_ROW
        || (database.classify(error) != ErrorKind.NO_SPACE
            && OF_ROWS.matcher(String.valueOf(error.getSQLState())).matches());
  }

  /** All of a table's triggers are created again together, which keeps their order. */
  private void restoreTriggers(Collection<TriggerSwitch.Statements> switches, boolean mayBeOff)
      throws SQLException {
    for (TriggerSwitch.Statements each :
        mayBeOff && !triggers.isTransactional() ? switches : List.<TriggerSwitch.Statements>of()) {
      execute(each.off());
      execute(each.on());
    }
  }

  /** Puts back the triggers that a growth which was stopped may have dropped. */
  public void restoreTriggers() throws SQLException {
    if (saved.unfinished() != null) {
      restoreTriggers(saved.unfinished().triggers().values(), true);
    }
  }

  private void finish(GrowthRecord.Unfinished work) throws SQLException {
    GrowthPlan plan = work.plan();
    Map<TableSurvey.ColumnName, Sequences.Rise> keys = new HashMap<>();
    for (TableGrowth table : plan.growing().toList()) {
      Maps.filterValues(table.mappings(), mapping -> mapping.form() == KeyMapping.Form.NUMBER)
          .forEach(
              (column, mapping) ->
                  keys.put(
                      new TableSurvey.ColumnName(table.name(), column),
                      new Sequences.Rise(
                          mapping.high(), mapping.high() + mapping.offset(table.factor() - 1))));
      connection.execute(forms.get("analyze").replace("{table}", table.name()));
    }
    new Sequences(survey, catalog).advance(keys);
    List<Growth> finished = new ArrayList<>(saved.finished());
    if (plan.growing().findAny().isPresent()) {
      // The queries ran before with the user's own settings.
      try (DbConnection fresh = database.connect()) {
        Map<String, ListLayout> lists =
            new KeyQueries(fresh, queries.sqlByText()).layouts(work.lists(), earlier().lists());
        finished.add(earlier().after(plan, work.times(), lists));
      }
    }
    record.write(new GrowthRecord.Saved(finished, null));
  }

  private void execute(List<String> statements) throws SQLException {
    for (String statement : statements) {
      connection.execute(statement);
    }
  }
}
