package dev.headroom.workload.custom;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Sql;
import dev.headroom.db.BackendException;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.sql.Relation;
import dev.headroom.sql.Statement;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs the user's setup and teardown, and records which tables Headroom may drop. */
final class Setup {
  private final CustomPlan plan;
  private final Database database;
  private final DbConnection connection;
  private final SetupRecord setupRecord;

  Setup(CustomPlan plan, Database database, DbConnection connection) {
    this.plan = plan;
    this.database = database;
    this.connection = connection;
    this.setupRecord = new SetupRecord(connection);
  }

  Dataset.Contents inspect() throws SQLException {
    boolean registered = setupRecord.exists();
    // A name is also found further along the search path, on what may be other storage.
    if (registered
        && database.dialect() instanceof BuiltInDialect builtIn
        && builtIn.commentsByName(connection).keySet().stream()
            .noneMatch(SetupRecord.NAME::equalsIgnoreCase)) {
      throw database.refusal(
          "its search path leads on to the setup of another schema; give this backend a path with its own schema alone");
    }
    List<Relation> own = registered ? setupRecord.created() : List.of();
    List<Relation> foreign =
        present(connection, toCreate().stream().filter(wanted -> !own.contains(wanted)).toList());
    if (!foreign.isEmpty() && !isAmong(foreign, own)) {
      throw database.refusal(
          "the setup would create the "
              + foreign.stream().map(Relation::toString).collect(joining(", "))
              + ", which Headroom did not create and has left alone; point `url` at an empty schema or database, or remove `setup` to use what is there");
    }
    List<String> begun = registered ? setupRecord.read(SetupRecord.Fact.BEGUN) : List.of();
    if (begun.isEmpty()) {
      return new Dataset.Contents(Dataset.State.ABSENT, "no data");
    }
    List<String> done = setupRecord.read(SetupRecord.Fact.DONE);
    if (!done.isEmpty() && !done.contains(digest())) {
      return new Dataset.Contents(
          Dataset.State.DIFFERENT, "the data of another setup (" + done.get(0) + ")");
    }
    return !done.isEmpty() && present(connection, own).equals(own)
        ? new Dataset.Contents(Dataset.State.COMPLETE, "the data of its setup (" + digest() + ")")
        : new Dataset.Contents(Dataset.State.UNFINISHED, "an unfinished setup");
  }

  /** An edited setup may change the case of a name, where the engine ignores case. */
  private boolean isAmong(List<Relation> relations, List<Relation> own) throws SQLException {
    return !connection.tellsCaseApart()
        && relations.stream()
            .allMatch(
                each ->
                    each.name().matches("[\\w.]+")
                        && own.stream()
                            .anyMatch(ours -> ours.name().equalsIgnoreCase(each.name())));
  }

  void load(Dataset.LoadListener listener) throws SQLException {
    drop();
    // None of them is there now. They are claimed first, so that a kill leaves none unclaimed.
    List<Relation> claimed = toCreate();
    setupRecord.create(database);
    setupRecord.add(SetupRecord.Fact.BEGUN, digest());
    setupRecord.setCreated(claimed);
    try {
      run(
          plan.setup(),
          "setup",
          false,
          fraction -> listener.advanced("running the setup", fraction));
    } catch (RuntimeException e) {
      // On Ctrl-C, its own connection has been closed.
      try (DbConnection fresh = database.connect()) {
        new SetupRecord(fresh).setCreated(present(fresh, claimed));
      } catch (SQLException | BackendException unreachable) {
        // The claims stand, and the next load looks at what is there.
      }
      throw e;
    }
    setupRecord.setCreated(present(connection, claimed));
    setupRecord.add(SetupRecord.Fact.DONE, digest());
  }

  /** Does nothing where no setup was begun, since the teardown could meet someone else's tables. */
  void drop() throws SQLException {
    Dataset.State state = inspect().state();
    if (state == Dataset.State.ABSENT) {
      return;
    }
    setupRecord.clear(SetupRecord.Fact.DONE);
    run(plan.teardown(), "teardown", state != Dataset.State.COMPLETE, fraction -> {});
    List<Relation> left = new ArrayList<>(setupRecord.created());
    // A table that another refers to can go only after it, in whatever order they were created.
    for (int before = -1; !left.isEmpty(); ) {
      boolean stuck = left.size() == before;
      before = left.size();
      for (int index = left.size() - 1; index >= 0; index--) {
        if (drop(left.get(index), stuck)) {
          left.remove(index);
        }
      }
    }
    setupRecord.drop();
  }

  private boolean drop(Relation relation, boolean lastChance) throws SQLException {
    try {
      if (connection.finds(relation.name())) {
        connection.execute("drop " + relation);
      }
      return true;
    } catch (SQLException e) {
      if (lastChance) {
        throw new BackendException(
            database.backend(),
            "cannot drop the %s (%s); have `teardown` remove what depends on it"
                .formatted(relation, database.describe(e)),
            e);
      }
      return false;
    }
  }

  /**
   * On a connection of its own, which the script may switch to another schema.
   *
   * @param tolerant whether to go on after an error, as when half of what it drops is not there
   */
  void run(List<Sql> script, String label, boolean tolerant, Dataset.Progress progress) {
    List<Sql.Located> statements = Sql.statements(script, database.dialect().syntax());
    try (DbConnection own = database.connect()) {
      for (int index = 0; index < statements.size(); index++) {
        progress.advanced((double) index / statements.size());
        Sql.Located each = statements.get(index);
        try {
          own.execute(each.statement().text());
        } catch (SQLException e) {
          if (!tolerant) {
            throw failure("the " + label + " failed at " + each.place(), each.statement(), e);
          }
        }
      }
      // Closing would undo whatever the script has left open.
      own.inTransaction(() -> {});
    } catch (SQLException e) {
      if (!tolerant) {
        throw database.failure("commit the " + label, e);
      }
    }
  }

  private BackendException failure(String where, Statement statement, SQLException error) {
    return statement.mayHoldSecret()
        ? new BackendException(
            database.backend(),
            "%s with SQL state %s; the server's message could quote a password, so run that statement yourself to see it"
                .formatted(where, error.getSQLState()))
        : new BackendException(database.backend(), where + ": " + database.describe(error), error);
  }

  private String digest() {
    return Sql.digest(plan.setup());
  }

  private List<Relation> toCreate() {
    return Sql.statements(plan.setup(), database.dialect().syntax()).stream()
        .flatMap(each -> each.statement().creates().stream())
        .distinct()
        .toList();
  }

  private List<Relation> present(DbConnection through, List<Relation> relations)
      throws SQLException {
    List<Relation> present = new ArrayList<>();
    for (Relation relation : relations) {
      if (through.finds(relation.name())) {
        present.add(relation);
      }
    }
    return present;
  }
}
