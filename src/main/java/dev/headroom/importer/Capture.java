package dev.headroom.importer;

import dev.headroom.config.model.Isolation;
import dev.headroom.log.EngineLogs;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LogSink;
import dev.headroom.log.Recent;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.literal.LiteralScanner;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes in the logs of one engine, and passes each statement to its session. Not thread-safe. */
final class Capture implements LogSink {
  private static final long MOST_OPEN_BYTES = 32_000_000;
  private static final int MOST_NAMES = 1_000;

  final Census census = new Census();
  final TypeSamples types = new TypeSamples(census);
  final Damage damage = new Damage();
  final PartialStatements partial;
  final Traffic traffic = new Traffic();
  final Map<Isolation, Long> isolations = new EnumMap<>(Isolation.class);

  /** Each with its share of the application's statements, whether it is chosen or not. */
  final Map<String, Long> databases = new HashMap<>();

  final Map<String, Long> users = new HashMap<>();

  private final Map<String, LoggedSession> sessions = new LinkedHashMap<>(16, 0.75f, true);
  private final EngineLogs engine;
  private final ImportOptions options;
  private final LiteralScanner scanner;
  private final Shapes shapes;
  private long openBytes;

  Capture(Syntax syntax, EngineLogs engine, ImportOptions options) {
    this.engine = engine;
    this.options = options;
    this.partial = new PartialStatements(syntax);
    this.scanner = new LiteralScanner(syntax);
    this.shapes = new Shapes(engine);
  }

  @Override
  public void statement(Entry entry) {
    census.entry(entry);
    damage.entry();
    Integrity integrity = entry.integrity();
    if (entry.client().session().isEmpty()) {
      census.omit(Omission.UNREADABLE, 1);
    } else if (integrity == Integrity.INTERRUPTED) {
      damage.add(Damage.Kind.UNPLACED_LINE, entry.line());
      addBroken(entry, Omission.UNREADABLE);
    } else if (integrity == Integrity.CUT) {
      addBroken(entry, Omission.UNREADABLE);
    } else if (PartialStatements.hasHiddenMark(entry.sql())) {
      damage.add(Damage.Kind.CUT_STATEMENT, entry.line());
      addBroken(entry, Omission.PARTIAL);
    } else {
      // Without other proof, a statement counts as whole if a whole one had the same shape.
      boolean whole =
          integrity == Integrity.WHOLE
              || PartialStatements.isTerminated(entry.sql(), engine.syntax());
      scanner.scan(
          entry.sql(),
          entry.parameters(),
          scanned -> {
            Shape shape = whole ? shapes.of(scanned.shape()) : shapes.ofKnown(scanned.shape());
            if (shape instanceof Shape.Work work) {
              partial.add(work, entry.sql());
            } else if (shape instanceof Shape.Omitted omitted
                && omitted.why() == Omission.PARTIAL) {
              damage.add(Damage.Kind.CUT_STATEMENT, entry.line());
            }
            add(shape, scanned.values(), entry);
          });
    }
    while (sessions.size() > Recent.SESSIONS || openBytes > MOST_OPEN_BYTES) {
      disconnected(sessions.keySet().iterator().next());
    }
  }

  /** Its BEGIN or COMMIT still tells which statements are in the transaction that it spoils. */
  private void addBroken(Entry entry, Omission why) {
    List<Shape> found = new ArrayList<>();
    scanner.scan(
        entry.sql(), entry.parameters(), scanned -> found.add(shapes.ofBroken(scanned.shape())));
    found.stream()
        .filter(Shape.Begin.class::isInstance)
        .forEach(begin -> add(begin, List.of(), entry));
    add(new Shape.Omitted(why), List.of(), entry);
    found.stream().filter(Shape.End.class::isInstance).forEach(end -> add(end, List.of(), entry));
  }

  private void add(Shape shape, List<Literal> values, Entry entry) {
    Client client = entry.client();
    if (shape instanceof Shape.Work) {
      count(users, client.user());
      if (ImportOptions.admits(options.users(), client.user())) {
        count(databases, client.database());
      }
    }
    boolean otherDatabase = !ImportOptions.admits(options.databases(), client.database());
    if (otherDatabase || !ImportOptions.admits(options.users(), client.user())) {
      boolean control = shape instanceof Shape.Begin || shape instanceof Shape.End;
      census.omit(otherDatabase ? Omission.OTHER_DATABASE : Omission.OTHER_USER, control ? 0 : 1);
      return;
    }
    LoggedSession session =
        sessions.computeIfAbsent(
            client.session(), unseen -> new LoggedSession(engine, census, this::finished));
    openBytes -= session.bytes();
    session.add(shape, values, entry);
    openBytes += session.bytes();
  }

  private static void count(Map<String, Long> names, String name) {
    if (names.size() < MOST_NAMES || names.containsKey(name)) {
      names.merge(name, 1L, Long::sum);
    }
  }

  private void finished(LoggedTransaction transaction) {
    traffic.add(transaction.millis());
    isolations.merge(transaction.isolation(), 1L, Long::sum);
    types.add(transaction);
  }

  @Override
  public void failed(String id) {
    LoggedSession session = sessions.get(id);
    if (session != null) {
      openBytes -= session.bytes();
      session.failed();
      openBytes += session.bytes();
    }
  }

  @Override
  public void disconnected(String id) {
    LoggedSession session = sessions.remove(id);
    if (session != null) {
      openBytes -= session.bytes();
      session.close();
    }
  }

  @Override
  public void lost(Line line) {
    census.omit(Omission.UNREADABLE, 1);
    damage.add(Damage.Kind.LOST_ENTRIES, line);
    sessions.values().forEach(session -> session.lose(Omission.UNREADABLE));
    openBytes = sessions.values().stream().mapToLong(LoggedSession::bytes).sum();
  }

  @Override
  public void sampled() {
    census.sampled();
  }

  void end() {
    List.copyOf(sessions.keySet()).forEach(this::disconnected);
  }
}
