package dev.headroom.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What a whole script does to objects, read from its statements in order. Not thread-safe. */
public final class Outline {
  /** A name that the script takes for its own. */
  public record Claim(SchemaObject object, Set<Use> uses) {
    /** Whether the script leaves one that is already there as it is. */
    public boolean mayExist() {
      return uses.equals(Set.of(Use.SHARES));
    }

    /** Whether what has the name in the end is the script's work. */
    public boolean made() {
      return !uses.contains(Use.MOVES_IN);
    }
  }

  public enum Use {
    CREATES,
    /** It creates it only if it is absent. */
    SHARES,
    DROPS,
    /** It gives the name to something that it did not create. */
    MOVES_IN
  }

  /** The first statement that does something to an object, which may or may not be its own. */
  public record Change(String verb, SchemaObject object) {}

  /** With IF NOT EXISTS, a script shares these. It would go on to write into a table. */
  private static final Set<String> SHAREABLE =
      Set.of("schema", "database", "extension", "index", "user", "role");

  private final Syntax syntax;
  private final Map<SchemaObject, Claim> claims = new LinkedHashMap<>();
  private final Map<Change, String> changes = new LinkedHashMap<>();
  private final List<SchemaObject> temporary = new ArrayList<>();
  private final List<SchemaObject> droppedParts = new ArrayList<>();

  public Outline(Syntax syntax) {
    this.syntax = syntax;
  }

  /** Tells whether the statement claims a name whose place depends on the session. */
  public boolean add(Statement statement, String place) {
    boolean relative = false;
    for (Effect effect : statement.effects()) {
      relative |=
          add(effect, place).filter(claimed -> claimed.dependsOnSession(syntax)).isPresent();
    }
    return relative;
  }

  /** In the order of the script. */
  public List<Claim> claims() {
    return List.copyOf(claims.values());
  }

  /** Each with its place. */
  public Map<Change, String> changes() {
    return Collections.unmodifiableMap(changes);
  }

  private Optional<SchemaObject> add(Effect effect, String place) {
    if (effect instanceof Effect.Creates creates) {
      SchemaObject object = creates.object();
      return claim(
          object,
          creates.ifAbsent()
                  && SHAREABLE.contains(object.kind())
                  && droppedParts.stream().noneMatch(object::mayBe)
              ? Use.SHARES
              : Use.CREATES);
    } else if (effect instanceof Effect.Drops drops) {
      return drop(drops.object(), place);
    } else if (effect instanceof Effect.Renames renames) {
      return rename(renames, place);
    } else if (effect instanceof Effect.Attaches attaches) {
      return isOwn(attaches.owner()) ? claim(attaches.part(), Use.DROPS) : Optional.empty();
    } else if (effect instanceof Effect.Changes change) {
      changes.putIfAbsent(new Change(change.verb(), change.object()), place);
    } else {
      temporary.add(((Effect.CreatesTemporary) effect).object());
    }
    return Optional.empty();
  }

  /** To drop an index is to change its table. Anything else holds data or code. */
  private Optional<SchemaObject> drop(SchemaObject object, String place) {
    if (SchemaObject.PARTS_OF_TABLES.contains(object.kind())) {
      droppedParts.add(object);
      changes.putIfAbsent(new Change("drop", object), place);
      return Optional.empty();
    }
    int hiding =
        IntStream.range(0, temporary.size())
            .filter(index -> temporary.get(index).isWrittenAs(object))
            .findFirst()
            .orElse(-1);
    if (hiding >= 0) {
      temporary.remove(hiding);
      return Optional.empty();
    }
    return claim(object, Use.DROPS);
  }

  private Optional<SchemaObject> rename(Effect.Renames renames, String place) {
    if (isOwn(renames.from())) {
      return claim(renames.to(), Use.CREATES);
    }
    changes.putIfAbsent(new Change("rename", renames.from()), place);
    List.copyOf(claims.keySet()).stream()
        .filter(renames.to()::mayBe)
        .forEach(taken -> claim(taken, Use.MOVES_IN));
    return Optional.empty();
  }

  private boolean isOwn(SchemaObject object) {
    return claims.values().stream()
        .anyMatch(claim -> claim.made() && !claim.mayExist() && claim.object.isWrittenAs(object));
  }

  private Optional<SchemaObject> claim(SchemaObject object, Use use) {
    claims
        .computeIfAbsent(object, first -> new Claim(object, EnumSet.noneOf(Use.class)))
        .uses
        .add(use);
    return Optional.of(object);
  }
}
