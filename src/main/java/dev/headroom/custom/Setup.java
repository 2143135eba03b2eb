package dev.headroom.custom;

import static java.util.stream.Collectors.joining;

import dev.headroom.db.BackendException;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.Sql;
import dev.headroom.sql.Relation;
import dev.headroom.sql.Statement;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the user's setup and teardown, and keeps track of the tables that are Headroom's to drop.
 */
final class Setup {
  private final CustomPlan plan;
  private final Database database;
  private final Link link;
  private final Registry registry;

  Setup(CustomPlan plan, Database database, Link link) {
    this.plan = plan;
    this.database = database;
    this.link = link;
    this.registry = new Registry(link);
  }

  Dataset.Contents inspect() throws SQLException {
    boolean registered = registry.exists();
    // A name is also found further along the search path, on what may be other storage.
    if (registered
        && database.dialect() instanceof BuiltInDialect builtIn
        && builtIn.commentsByName(link).keySet().stream()
            .noneMatch(Registry.NAME::equalsIgnoreCase)) {
      throw new BackendException(
          database.backend(),
          "its search path leads on to the setup of another schema; give this backend a path with its own schema alone");
    }
    List<Relation> own = registered ? registry.created() : List.of();
    List<Relation> foreign =
        present(link, toCreate().stream().filter(wanted -> !own.contains(wanted)).toList());
    if (!foreign.isEmpty() && !isAmong(foreign, own)) {
      throw new BackendException(
          database.backend(),
          "the setup would create the "
              + foreign.stream().map(Relation::toString).collect(joining(", "))
              + ", which Headroom did not create and has left alone; point `url` at an empty schema or database, or remove `setup` to use what is there");
    }
    List<String> begun = registered ? registry.read(Registry.Fact.BEGUN) : List.of();
    if (begun.isEmpty()) {
      return new Dataset.Contents(Dataset.State.ABSENT, "no data");
    }
    List<String> done = registry.read(Registry.Fact.DONE);
    if (!done.isEmpty() && !done.contains(digest())) {
      return new Dataset.Contents(
          Dataset.State.DIFFERENT, "the data of another setup (" + done.get(0) + ")");
    }
    return !done.isEmpty() && present(link, own).equals(own)
        ? new Dataset.Contents(Dataset.State.COMPLETE, "the data of its setup (" + digest() + ")")
        : new Dataset.Contents(Dataset.State.UNFINISHED, "an unfinished setup");
  }

  /**
   * An edited setup may write a name in other letters, where the engine does not tell them apart.
   */
  private boolean isAmong(List<Relation> relations, List<Relation> own) throws SQLException {
    return !link.tellsCaseApart()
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
    registry.create(database);
    registry.add(Registry.Fact.BEGUN, digest());
    registry.setCreated(claimed);
    try {
      run(
          plan.setup(),
          "setup",
          false,
          fraction -> listener.advanced("running the setup", fraction));
    } catch (RuntimeException e) {
      // On Ctrl-C, this site's own connection has been closed.
      try (Link fresh = database.connect()) {
        new Registry(fresh).setCreated(present(fresh, claimed));
      } catch (SQLException | BackendException unreachable) {
        // The claims stand, and the next load looks at what is there.
      }
      throw e;
    }
    registry.setCreated(present(link, claimed));
    registry.add(Registry.Fact.DONE, digest());
  }

  /** Does nothing where no setup was begun, since the teardown could meet someone else's tables. */
  void drop() throws SQLException {
    Dataset.State state = inspect().state();
    if (state == Dataset.State.ABSENT) {
      return;
    }
    registry.clear(Registry.Fact.DONE);
    run(plan.teardown(), "teardown", state != Dataset.State.COMPLETE, fraction -> {});
    List<Relation> left = new ArrayList<>(registry.created());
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
    registry.drop();
  }

  private boolean drop(Relation relation, boolean lastChance) throws SQLException {
    try {
      if (link.finds(relation.name())) {
        link.execute("drop " + relation);
      }
      return true;
    } catch (SQLException e) {
      if (lastChance) {
        throw new BackendException(
            database.backend(),
            "cannot drop the "
                + relation
                + " ("
                + database.describe(e)
                + "); have `teardown` remove what depends on it",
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
    List<Sql.Located> statements = Sql.statements(script, database.backend().engine());
    try (Link own = database.connect()) {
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
            where
                + " with SQL state "
                + error.getSQLState()
                + "; the server's message could quote a password, so run that statement yourself to see it")
        : new BackendException(database.backend(), where + ": " + database.describe(error), error);
  }

  private String digest() {
    return Sql.digest(plan.setup());
  }

  private List<Relation> toCreate() {
    return Sql.statements(plan.setup(), database.backend().engine()).stream()
        .flatMap(each -> each.statement().creates().stream())
        .distinct()
        .toList();
  }

  private List<Relation> present(Link through, List<Relation> relations) throws SQLException {
    List<Relation> present = new ArrayList<>();
    for (Relation relation : relations) {
      if (through.finds(relation.name())) {
        present.add(relation);
      }
    }
    return present;
  }
}
