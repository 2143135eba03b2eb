package dev.headroom.importer.capture;

import com.google.common.base.CharMatcher;
import dev.headroom.config.model.Isolation;
import dev.headroom.log.EngineLogs;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Words;
import dev.headroom.sql.literal.LiteralScanner;
import dev.headroom.text.Figures;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the application's work from the rest. It remembers each shape, since parsing is slow. Not
 * thread-safe.
 */
public final class ShapeClassifier {
  private static final int LONGEST = 20_000;
  private static final int LONGEST_CONTROL = 100;
  private static final int MOST_REMEMBERED = 4_000_000;
  private static final Pattern REPLICATION =
      Pattern.compile("(start|stop|reset|change) (slave|replica|master|group_).*|binlog .*");
  private static final Map<Omission, Set<String>> VERBS =
      Map.of(
          Omission.MONITORING, Words.set("show explain describe desc help"),
          Omission.SETTINGS,
              Words.set(
                  "set reset discard use deallocate prepare savepoint release rollback save listen unlisten"),
          Omission.DDL, Words.set("create alter drop truncate rename comment grant revoke"),
          Omission.MAINTENANCE,
              Words.set(
                  "vacuum analyze analyse optimize reindex cluster checkpoint flush check checksum repair refresh kill purge backup restore dbcc unlock"));

  private final EngineLogs engine;
  private final Map<String, Shape> known = new HashMap<>();
  private int remembered;

  ShapeClassifier(EngineLogs engine) {
    this.engine = engine;
  }

  Shape of(@Nullable String text) {
    if (text == null || text.length() > LONGEST) {
      return new Shape.Omitted(text == null ? Omission.UNREADABLE : Omission.TOO_LONG);
    }
    Shape shape = known.get(text);
    if (shape == null) {
      remembered += text.length() + 100;
      if (remembered > MOST_REMEMBERED) {
        known.clear();
        remembered = 0;
      }
      shape = classify(text);
      known.put(text, shape);
    }
    return shape;
  }

  /** Only a shape that {@link #of} has had lately is readable. */
  Shape ofKnown(@Nullable String text) {
    return known.getOrDefault(text, new Shape.Omitted(Omission.UNREADABLE));
  }

  /** Classifies a statement that is not whole, whose shape must not become known. */
  Shape ofBroken(@Nullable String text) {
    return text == null || text.length() > LONGEST_CONTROL ? ofKnown(text) : classify(text);
  }

  /** A shape with a parameter for each value, but for the digits that end a table's name. */
  public static Statement parse(String shape, Syntax syntax) {
    return Statement.whole(
        shape
            .replace(String.valueOf(LiteralScanner.SUFFIX), "")
            .replace(String.valueOf(LiteralScanner.VALUE), " :v "),
        syntax);
  }

  private Shape classify(String text) {
    try {
      Statement statement = parse(text, engine.syntax());
      return ofSession(statement)
          .or(() -> omission(text, statement).map(Shape.Omitted::new))
          .orElseGet(() -> new Shape.Work(text, !statement.changesRows()));
    } catch (BadSqlException e) {
      return new Shape.Omitted(Omission.UNREADABLE);
    }
  }

  /** Empty unless it starts or ends a transaction, or says how the next ones run. */
  private static Optional<Shape> ofSession(Statement statement) {
    Words words = statement.words();
    if (REPLICATION.matcher(words.at(0) + " " + words.at(1)).matches()) {
      return Optional.of(new Shape.Omitted(Omission.REPLICATION));
    }
    Optional<Isolation> isolation =
        Stream.of(Isolation.values())
            .filter(each -> words.has("isolation level " + Figures.word(each).replace('-', ' ')))
            .findFirst();
    boolean lasts = words.has("session") || statement.syntax().has(Syntax.Trait.BATCHES);
    return switch (statement.control()) {
      case BEGINS -> Optional.of(new Shape.Begin(isolation.orElse(null)));
      case COMMITS -> Optional.of(new Shape.End(true, statement.chains()));
      case ROLLS_BACK -> Optional.of(new Shape.End(false, statement.chains()));
      case NONE ->
          words.is(0, "set") && words.has("autocommit =")
              ? Optional.of(
                  new Shape.SetAutoCommit(!words.has("autocommit = off", "autocommit = false")))
              : isolation.map(level -> new Shape.SetIsolation(level, lasts));
    };
  }

  /** Empty for the application's work. */
  private Optional<Omission> omission(String text, Statement statement) {
    Words words = statement.words();
    String verb =
        words.at(words.indexes().filter(at -> !words.is(at, "(", "{")).findFirst().orElse(0));
    for (Map.Entry<Omission, Set<String>> verbs : VERBS.entrySet()) {
      if (verbs.getValue().contains(verb)) {
        return Optional.of(verbs.getKey());
      }
    }
    if (PartialStatements.isVisiblyCut(text, engine.syntax())) {
      return Optional.of(Omission.PARTIAL);
    }
    if (words.has("exec", "execute")
        && words.indexes().anyMatch(at -> words.at(at).startsWith("sp_cursor"))) {
      return Optional.of(Omission.UNSUPPORTED);
    }
    if (Monitoring.includes(statement, engine.system())) {
      return Optional.of(Omission.MONITORING);
    }
    boolean supported =
        switch (verb) {
          case "select", "with", "call" -> true;
          case "exec", "execute", "declare" -> engine.syntax().has(Syntax.Trait.BATCHES);
          case "lock" -> !words.is(1, "tables");
          default -> statement.countsRows();
        };
    if (!supported) {
      return Optional.of(Omission.UNSUPPORTED);
    }
    return statement.hasUnnamedParameter()
            || statement.parameters().size() != CharMatcher.is(LiteralScanner.VALUE).countIn(text)
        ? Optional.of(Omission.UNREADABLE)
        : Optional.empty();
  }
}
