package dev.headroom.sql.effect;

import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a statement may change, as far as its text shows.
 *
 * @param targets the tables that it writes, and the objects that it creates, alters or drops
 * @param temporary the temporary objects that it creates
 * @param procedures the procedures that it calls
 * @param functions every name before a bracket; only the server knows which are functions
 * @param unknown whether it may also change something that it does not name
 */
public record Writes(
    List<SchemaObject> targets,
    List<SchemaObject> temporary,
    List<SchemaObject> procedures,
    List<SchemaObject> functions,
    boolean unknown) {
  /** A statement that starts with any other word may do anything. */
  private static final Set<String> KNOWN_STARTS =
      Words.set(
          "select with values table ( { show explain set declare if print insert replace merge update delete truncate call exec execute create alter drop rename begin start commit end rollback abort savepoint release lock unlock fetch close listen unlisten notify reset");

  private static final Set<String> MODIFIERS =
      Words.set("low_priority high_priority delayed quick ignore into from only table");

  public static Writes of(Statement statement) {
    Words words = statement.words();
    Reader reader = new Reader(words);
    List<SchemaObject> temporary = new ArrayList<>();
    try {
      List<Effect> effects = DdlReader.read(statement);
      reader.unknown |= words.is(0, "create", "alter", "drop") && effects.isEmpty();
      for (Effect effect : effects) {
        if (effect instanceof Effect.CreatesTemporary) {
          temporary.add(effect.object());
        } else if (!(effect instanceof Effect.Changes changes) || changes.isDdl()) {
          reader.targets.add(effect.object());
        }
      }
    } catch (BadSqlException dropsUnnamedObjects) {
      reader.unknown = true;
    }
    boolean global = words.is(0, "set") && words.has("global", "persist");
    boolean unknown = reader.unknown || global || !KNOWN_STARTS.contains(words.at(0));
    return new Writes(reader.targets, temporary, reader.procedures, reader.functions, unknown);
  }

  static List<SchemaObject> routinesIn(Words words) {
    Reader reader = new Reader(words);
    reader.procedures.addAll(reader.functions);
    return reader.procedures;
  }

  private static final class Reader {
    private final Words words;
    private final List<SchemaObject> targets = new ArrayList<>();
    private final List<SchemaObject> procedures = new ArrayList<>();
    private final List<SchemaObject> functions = new ArrayList<>();
    private boolean unknown;

    Reader(Words words) {
      this.words = words;
      words.indexes().forEach(this::read);
    }

    private void read(int index) {
      boolean startsName = words.isName(index) && !words.is(index - 1, ".");
      if (startsName && words.is(words.afterName(index), "(")) {
        add(functions, "function", index);
      }
      boolean inMerge = words.is(index - 1, "then") && words.has("merge");
      // After some words, a verb is part of a clause, as in FOR UPDATE.
      if (inMerge || words.is(index - 1, "for", "key", "do", "on", "or")) {
        return;
      }
      // Some verbs are also functions, and MERGE is also a kind of join.
      boolean other =
          words.is(index, "insert (", "replace (", "merge (", "truncate (", "merge join");
      switch (other ? "" : words.keywordAt(index)) {
        case "insert", "replace", "merge" -> add(targets, "table", afterModifiers(index + 1));
        case "update" -> tables(index + 1, "set");
        case "delete" ->
            tables(index + 1, "from", "using", "where", "returning", "output", "order", "limit");
        case "truncate" -> tables(index + 1);
        case "into" -> {
          if (words.has("output") && !words.is(index + 1, "@")) {
            add(targets, "table", index + 1);
          }
        }
        case "call", "exec", "execute" -> add(procedures, "procedure", index + 1);
        case "cascade" -> unknown |= words.is(0, "truncate", "drop");
        default -> {}
      }
    }

    /** Every table of a list or a join, since a multi-table statement may write any of them. */
    private void tables(int start, String... ends) {
      int first = afterModifiers(start);
      add(targets, "table", first);
      int depth = 0;
      for (int at = first; at < words.size() && depth >= 0; at++) {
        String word = words.keywordAt(at);
        if (depth == 0 && (word.equals(";") || List.of(ends).contains(word))) {
          return;
        }
        depth += words.depthChange(at);
        if (depth == 0 && Set.of(",", "join", "straight_join").contains(word)) {
          add(targets, "table", afterModifiers(at + 1));
        }
      }
    }

    private int afterModifiers(int start) {
      int at = words.is(start, "top (") ? start + 4 : start;
      while (MODIFIERS.contains(words.at(at))) {
        at++;
      }
      return at;
    }

    private void add(List<SchemaObject> list, String kind, int index) {
      List<String> name = words.nameAt(index);
      if (!name.isEmpty()) {
        list.add(new SchemaObject(kind, name));
      } else if (!kind.equals("table") || !words.at(index).matches("[@#].*")) {
        // Table variables and SQL Server's temporary tables belong to the session.
        unknown = true;
      }
    }
  }
}
