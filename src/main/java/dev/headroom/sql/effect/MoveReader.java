package dev.headroom.sql.effect;

import com.google.common.base.Splitter;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the ways in which an object gets another name, or becomes a part of another. */
record MoveReader(Words words) {
  /** Reads an ALTER from the first word after the object's name, to the end of that statement. */
  List<Effect> ofAlter(SchemaObject object, int start) {
    List<Effect> effects = new ArrayList<>();
    // SQL Server needs no semicolon between statements.
    for (int at = start; at < words.size() && !words.is(at, ";", "alter table"); at++) {
      // An action comes first, or after a comma, or after MariaDB's WAIT.
      if (at == start || words.is(at - 1, ",", "nowait") || words.is(at - 2, "wait")) {
        action(object, at).ifPresent(effects::add);
      }
    }
    return effects;
  }

  private Optional<Effect> action(SchemaObject object, int at) {
    return switch (words.at(at) + " " + words.at(at + 1)) {
      case "set schema" ->
          table(at + 2).map(schema -> new Effect.Renames(object, inSchema(object, schema)));
      case "attach partition", "convert table", "add table" ->
          table(at + 2).map(part -> new Effect.Attaches(object, part));
      case "exchange partition" -> table(at + 5).map(part -> new Effect.Attaches(object, part));
      case "switch to" -> table(at + 2).map(owner -> new Effect.Attaches(owner, object));
      case "owned by" -> {
        List<String> column = words.nameAt(at + 2);
        yield SchemaObject.of("table", column.subList(0, Math.max(0, column.size() - 1)))
            .map(owner -> new Effect.Attaches(owner, object));
      }
      case "rename to", "rename as" -> table(at + 2).map(to -> renames(object, to.name()));
      default -> otherAction(object, at);
    };
  }

  private Optional<Effect> otherAction(SchemaObject object, int at) {
    return switch (words.at(at)) {
      case "inherit" -> table(at + 1).map(owner -> new Effect.Attaches(owner, object));
      case "transfer" ->
          table(words.is(at + 1, "object") ? afterColons(at + 2) : at + 1)
              .map(moved -> new Effect.Renames(moved, inSchema(moved, object)));
      // Without TO, unless it is a column that is renamed.
      case "rename" ->
          table(at + 1)
              .filter(to -> words.is(words.afterName(at + 1), "", ",", ";"))
              .map(to -> renames(object, to.name()));
      default -> Optional.empty();
    };
  }

  /** MariaDB's {@code rename table a to b, c to d}, from the word after RENAME. */
  List<Effect> ofRename(int start) {
    List<Effect> effects = new ArrayList<>();
    if (!words.is(start, "table", "tables")) {
      return effects;
    }
    int at = start + (words.is(start + 1, "if") ? 2 : 0);
    do {
      Optional<SchemaObject> from = table(at + 1);
      at = words.indexOf("to", words.afterName(at + 1));
      table(at + 1)
          .ifPresent(to -> from.ifPresent(old -> effects.add(new Effect.Renames(old, to))));
      at = words.afterName(at + 1);
    } while (words.is(at, ","));
    return effects;
  }

  /** SQL Server's {@code sp_rename 'a', 'b'}, from its first argument. */
  List<Effect> ofRenamingCall(int start, Syntax syntax) {
    List<List<String>> names =
        words
            .strings(start, syntax)
            .limit(2)
            .map(Splitter.on('.').omitEmptyStrings()::splitToList)
            .filter(name -> !name.isEmpty())
            .toList();
    return names.size() < 2
        ? List.of()
        : List.of(renames(new SchemaObject("table", names.get(0)), names.get(1)));
  }

  /** A new name with no schema keeps the old one's. */
  private static Effect renames(SchemaObject old, List<String> name) {
    SchemaObject to = new SchemaObject(old.kind(), name);
    return new Effect.Renames(old, old.schema().map(to::orIn).orElse(to));
  }

  private static SchemaObject inSchema(SchemaObject object, SchemaObject schema) {
    return new SchemaObject(object.kind(), List.of(schema.lastName(), object.lastName()));
  }

  private Optional<SchemaObject> table(int at) {
    return SchemaObject.of("table", words.nameAt(at));
  }

  private int afterColons(int at) {
    return words.at(at).startsWith(":") && !words.isName(at) ? afterColons(at + 1) : at;
  }
}
