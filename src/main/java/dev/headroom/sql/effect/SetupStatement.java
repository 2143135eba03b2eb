package dev.headroom.sql.effect;

import static dev.headroom.sql.VendorNames.SEARCH_PATH;

import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.VendorNames;
import dev.headroom.sql.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** A statement of a setup, and what it may do to objects beyond those that it names. */
public record SetupStatement(Statement statement) {

  private static final Set<String> RUNNERS =
      Words.set("do call exec execute begin if declare for while");

  /** Whether it is a block, a call of a procedure, or the execution of a prepared text. */
  public boolean runsOtherStatements() {
    return RUNNERS.contains(words().at(0)) && !words().beginsTransaction();
  }

  /**
   * Whether it is one CREATE, whose object is there if and only if it succeeds. A batch may fail
   * half-way, and a server may skip a versioned comment.
   */
  public boolean isPlainCreate() {
    return words().is(0, "create")
        && !statement.syntax().has(Syntax.Trait.BATCHES)
        && !Strings.CS.containsAny(statement.text(), "/*!", "/*M!");
  }

  /** Whether it may be there for the sake of the routines that it calls. */
  public boolean mayCallRoutines() {
    return runsOtherStatements() || words().is(0, "select", "with");
  }

  /** Whether a block has a word that ends a transaction, or a call that might. */
  public boolean mayCommitInside() {
    return words().inStrings(statement.syntax()).stream()
        .anyMatch(inside -> inside.has("commit", "rollback", "call"));
  }

  /**
   * Whether it creates something like an operator or a cast. A subscription cannot be created
   * inside a transaction.
   */
  public boolean createsUnknownKind() {
    return words().is(0, "create", "import")
        && !words().is(1, "subscription")
        && (DdlReader.read(statement).isEmpty() || words().is(2, "mapping"));
  }

  /** Whether it is a DROP that may take a table, by its name or along with something else. */
  public boolean mayDropTables() {
    return words().is(0, "drop") && (words().is(1, "table") || words().has("cascade"));
  }

  /** Whether names after it may lead anywhere, and not just to schemas that it lists. */
  public boolean switchesSchema() {
    return setsSchema() && chosenSchemas().isEmpty();
  }

  public boolean names(SchemaObject object) {
    String name = SchemaObject.unquoted(object.lastName());
    return words().tokens().stream()
        .anyMatch(each -> each.isName() && each.name().equalsIgnoreCase(name));
  }

  /** The routines that it names, also in a body that is a string. */
  List<SchemaObject> routines() {
    List<SchemaObject> routines = Writes.routinesIn(words());
    if (runsOtherStatements() || words().definesRoutine()) {
      words()
          .inStrings(statement.syntax())
          .forEach(body -> routines.addAll(Writes.routinesIn(body)));
    }
    return routines;
  }

  /** What a call does, if this is the definition of a routine. */
  List<Effect> effectsOfBody() {
    List<Token> block = new ArrayList<>(words().tokens());
    block.set(0, new Token(Token.Kind.WORD, "begin", 0, 0));
    return DdlReader.read(new Words(block), statement.syntax());
  }

  /** The schemas of {@code use shop} or {@code set search_path = a, b}; empty for other forms. */
  List<String> chosenSchemas() {
    Words words = words();
    int at =
        words.is(0, "use")
            ? 1
            : words.is(0, "set schema") ? 2 : words.is(0, "set " + SEARCH_PATH) ? 3 : words.size();
    List<String> schemas = new ArrayList<>();
    for (; at < words.size(); at += 2) {
      if (!(words.isName(at) || words.at(at).matches("'.+'")) || !words.is(at + 1, "", ",")) {
        return List.of();
      }
      schemas.add(words.tokens().get(at).text());
    }
    return schemas;
  }

  /** Whether a name after it may lead to another table than before. */
  private boolean setsSchema() {
    return !words().definesRoutine()
        && (words().is(0, "use", "set schema")
            || words().has("; use", "; set schema", "set " + VendorNames.CURRENT_SCHEMA)
            || (words().is(0, "set", "select")
                && words().has(SEARCH_PATH, "'" + SEARCH_PATH + "'")));
  }

  private Words words() {
    return statement.words();
  }
}
