package dev.headroom.sql.effect;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a whole script does to objects, read from its statements in order. Not thread-safe. */
public final class ScriptEffects {
  /** A name that the script takes for its own. */
  public record Claim(SchemaObject object, Set<Use> uses) {
    /** Whether the script leaves an object that is already there as it is. */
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
    /** The script creates the object only if it is absent. */
    SHARES,
    DROPS,
    /** The script gives the name to something that it did not create. */
    MOVES_IN
  }

  /** The first statement that does something to an object, which may or may not be its own. */
  public record Change(String verb, SchemaObject object) {}

  /**
   * What one statement does to names.
   *
   * @param created the names that it gives to objects of the script's own
   * @param movedIn the names that it gives to other objects
   * @param altered objects whose definition it changes
   */
  public record NameChanges(
      List<SchemaObject> created,
      List<SchemaObject> movedIn,
      List<SchemaObject> dropped,
      List<SchemaObject> altered) {
    /** Whether it takes a name whose place depends on the session. */
    public boolean dependsOnSession(Syntax syntax) {
      return Stream.concat(created.stream(), dropped.stream())
          .anyMatch(each -> each.dependsOnSession(syntax));
    }
  }

  /** With IF NOT EXISTS, a script shares these kinds. It would go on to write into a table. */
  private static final Set<String> SHAREABLE =
      Words.set("schema database extension index user role");

  private final Syntax syntax;
  private final Map<SchemaObject, Claim> claims = new LinkedHashMap<>();
  private final Map<Change, String> changes = new LinkedHashMap<>();
  private final Map<String, String> requiredSchemas = new LinkedHashMap<>();
  private final List<SchemaObject> temporary = new ArrayList<>();
  private final List<SchemaObject> droppedParts = new ArrayList<>();
  private final List<Effect.Renames> moves = new ArrayList<>();
  private final ListMultimap<String, SetupStatement> routines = ArrayListMultimap.create();
  private final Map<String, String> chosenSchemas = new LinkedHashMap<>();

  public ScriptEffects(Syntax syntax) {
    this.syntax = syntax;
  }

  /** A call of one of the script's own routines counts as that routine's statements. */
  public NameChanges add(Statement statement, String place) {
    NameChanges names =
        new NameChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    SetupStatement setup = new SetupStatement(statement);
    DdlReader.read(statement).forEach(effect -> add(effect, place, names));
    if (statement.words().definesRoutine()) {
      names.created().forEach(routine -> routines.put(key(routine), setup));
    } else if (setup.mayCallRoutines()) {
      List<SchemaObject> called = setup.routines();
      effectsOf(called, new HashSet<>()).forEach(effect -> add(effect, place, names));
      called.forEach(routine -> changes.putIfAbsent(new Change("call", routine), place));
    } else if (statement.words().is(0, "update", "delete", "truncate")) {
      Writes.of(statement).targets().stream()
          .skip(1)
          .forEach(table -> changes.putIfAbsent(new Change("write to", table), place));
    }
    List<String> chosen = setup.chosenSchemas();
    if (!chosen.isEmpty()) {
      chosenSchemas.clear();
      chosen.forEach(name -> chosenSchemas.put(name, place));
    }
    if (names.dependsOnSession(syntax)) {
      chosenSchemas.forEach(requiredSchemas::putIfAbsent);
    }
    return names;
  }

  /** The names that the script takes, in its order. */
  public List<Claim> claims() {
    return List.copyOf(claims.values());
  }

  /** The changes to objects, each with its place in the script. */
  public Map<Change, String> changes() {
    return Collections.unmodifiableMap(changes);
  }

  /**
   * The schemas that the script switches to before it takes a name, each with the place of the
   * switch. Its claims hold only if they are the connection's own.
   */
  public Map<String, String> requiredSchemas() {
    return Collections.unmodifiableMap(requiredSchemas);
  }

  /** The objects that the script's own routines name as changed, if a statement calls them. */
  public List<SchemaObject> changedByCalls(Statement statement) {
    return effectsOf(new SetupStatement(statement).routines(), new HashSet<>()).stream()
        .filter(effect -> !(effect instanceof Effect.CreatesTemporary))
        .map(Effect::object)
        .toList();
  }

  /** The first names of what the script has moved to this name, or into this schema. */
  public List<SchemaObject> movedTo(SchemaObject object) {
    return moves.stream()
        .filter(move -> move.mayLeadTo(object) || move.to().isIn(object) || object.isIn(move.to()))
        .map(Effect::object)
        .toList();
  }

  /** What calls of the script's own routines do, with the routines that those call in turn. */
  private List<Effect> effectsOf(List<SchemaObject> called, Set<String> seen) {
    List<Effect> effects = new ArrayList<>();
    for (SchemaObject routine : called) {
      if (seen.add(key(routine))) {
        for (SetupStatement definition : routines.get(key(routine))) {
          effects.addAll(definition.effectsOfBody());
          effects.addAll(effectsOf(definition.routines(), seen));
        }
      }
    }
    return effects;
  }

  private static String key(SchemaObject routine) {
    return SchemaObject.unquoted(routine.lastName()).toLowerCase(Locale.ROOT);
  }

  private void add(Effect effect, String place, NameChanges names) {
    if (effect instanceof Effect.Creates creates) {
      create(creates, names);
    } else if (effect instanceof Effect.Drops drops) {
      drop(drops.object(), place, names);
    } else if (effect instanceof Effect.Renames renames) {
      rename(renames, place, names);
    } else if (effect instanceof Effect.Attaches attaches) {
      if (claims.keySet().stream().anyMatch(attaches.owner()::mayBe)) {
        claimWithMoved(attaches.object());
      }
      moves.add(new Effect.Renames(attaches.object(), attaches.owner()));
    } else if (effect instanceof Effect.Changes change) {
      changes.putIfAbsent(new Change(change.verb(), change.object()), place);
      if (change.isDdl()) {
        names.altered().add(change.object());
      }
    } else {
      temporary.add(effect.object());
    }
  }

  private void create(Effect.Creates creates, NameChanges names) {
    SchemaObject object = creates.object();
    boolean shares =
        creates.ifAbsent()
            && SHAREABLE.contains(object.kind())
            && droppedParts.stream().noneMatch(object::mayBe);
    claim(object, shares ? Use.SHARES : Use.CREATES);
    names.created().add(object);
    if (!shares) {
      // It may replace what was moved to the name.
      moves.stream()
          .filter(move -> move.mayLeadTo(object))
          .forEach(move -> claim(move.object(), Use.DROPS));
    }
  }

  /** To drop an index is to change its table. Anything else holds data or code. */
  private void drop(SchemaObject object, String place, NameChanges names) {
    if (SchemaObject.PARTS_OF_TABLES.contains(object.kind())) {
      droppedParts.add(object);
      changes.putIfAbsent(new Change("drop", object), place);
      object.parent().ifPresent(names.altered()::add);
      return;
    }
    Optional<SchemaObject> hiding = temporary.stream().filter(object::isWrittenAs).findFirst();
    if (hiding.isPresent()) {
      temporary.remove(hiding.get());
      return;
    }
    claimWithMoved(object);
    names.dropped().add(object);
  }

  private void claimWithMoved(SchemaObject object) {
    claim(object, Use.DROPS);
    movedTo(object).forEach(first -> claim(first, Use.DROPS));
  }

  private void rename(Effect.Renames renames, String place, NameChanges names) {
    movedTo(renames.object()).forEach(first -> moves.add(new Effect.Renames(first, renames.to())));
    names.altered().add(renames.object());
    if (isOwn(renames.object())) {
      claim(renames.to(), Use.CREATES);
      names.created().add(renames.to());
      return;
    }
    moves.add(renames);
    names.movedIn().add(renames.to());
    changes.putIfAbsent(new Change("rename", renames.object()), place);
    List.copyOf(claims.keySet()).stream()
        .filter(renames.to()::mayBe)
        .forEach(taken -> claim(taken, Use.MOVES_IN));
  }

  private boolean isOwn(SchemaObject object) {
    return claims.values().stream()
        .anyMatch(claim -> claim.made() && !claim.mayExist() && claim.object.isWrittenAs(object));
  }

  private void claim(SchemaObject object, Use use) {
    claims.computeIfAbsent(object, first -> new Claim(object, EnumSet.of(use))).uses.add(use);
  }
}
