package dev.headroom.config.model.custom;

import dev.headroom.jvm.Threads;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.RawBytes;
import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.sql.effect.SetupStatement;
import dev.headroom.text.BadValueException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload's {@code setup}. It may be gigabytes, so it is read through once for each engine. */
public final class SetupScript {
  /** Other people's tables are looked for where the URL leads, and would be missed elsewhere. */
  private static final String SWITCHES =
      "the setup switches its schema or database here, where Headroom cannot tell whose tables it meets; remove this, and name the place in `url`";

  private final List<Sql> parts;
  private final CompletableFuture<String> digest;
  private final Map<Syntax, ScriptEffects> outlines = new ConcurrentHashMap<>();

  public SetupScript(List<Sql> parts) {
    this.parts = parts;
    // Beside the outline, as each takes seconds for a large dump.
    this.digest = CompletableFuture.supplyAsync(() -> Sql.digest(parts), Threads.each("digest"));
  }

  public List<Sql> parts() {
    return parts;
  }

  /** Throws {@link BadValueException}, but not once a plan is read. */
  public String digest() {
    try {
      return digest.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof BadValueException bad ? bad : e;
    }
  }

  /** Throws {@link BadValueException}, but not once a plan is read. */
  public ScriptEffects outline(Syntax syntax) {
    return outlines.computeIfAbsent(syntax, this::read);
  }

  private ScriptEffects read(Syntax syntax) {
    ScriptEffects outline = new ScriptEffects(syntax);
    BadValueException switched = null;
    for (Sql part : parts) {
      try (Stream<String> chunks = part.chunks()) {
        ScriptSplitter splitter = ScriptSplitter.ofScript(chunks.iterator(), syntax);
        Optional<Statement> next = Optional.of(splitter.next().orElseThrow(Statement::noneHere));
        for (; next.isPresent(); next = splitter.next()) {
          Statement statement = next.get();
          requireSendable(statement, splitter);
          if (switched == null && new SetupStatement(statement).switchesSchema()) {
            switched = problem(part, statement.line(), SWITCHES);
          }
          if (outline.add(statement, part.place(statement.line())).dependsOnSession(syntax)
              && switched != null) {
            throw switched;
          }
        }
      } catch (BadSqlException e) {
        throw problem(part, e.line(), e.getMessage());
      }
    }
    return outline;
  }

  private static BadValueException problem(Sql part, int line, @Nullable String what) {
    return new BadValueException("cannot be used, because of " + part.place(line) + ": " + what);
  }

  private static void requireSendable(Statement statement, ScriptSplitter splitter) {
    statement.requireForServer();
    if (splitter.rows().anyMatch(RawBytes::areIn)) {
      throw RawBytes.notText(statement.line());
    }
  }
}
