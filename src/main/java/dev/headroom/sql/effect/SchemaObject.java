package dev.headroom.sql.effect;

import com.google.common.collect.Lists;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table, a function or anything else that a statement names. Names are in parts, as they were
 * written, quotes included.
 *
 * @param kind the words after CREATE, such as {@code materialized view}
 * @param table that of an index, a trigger, a rule or a policy; otherwise empty
 */
public record SchemaObject(String kind, List<String> name, List<String> table) {
  static final Set<String> PARTS_OF_TABLES = Set.of("index", "trigger", "rule", "policy");

  private static final Set<String> TABLES =
      Set.of("table", "view", "materialized view", "foreign table");
  private static final Set<String> OUTSIDE_SCHEMAS =
      Set.of(
          "schema, database, extension, user, role, login, publication, server, tablespace, event trigger, foreign data wrapper, large object"
              .split(", "));

  SchemaObject(String kind, List<String> name) {
    this(kind, name, List.of());
  }

  /** Empty if the name has no parts. */
  static Optional<SchemaObject> of(String kind, List<String> name) {
    return name.isEmpty() ? Optional.empty() : Optional.of(new SchemaObject(kind, name));
  }

  /** Reads what {@link #toString} wrote. */
  public static SchemaObject parse(String text, Syntax syntax) {
    return DdlReader.read(Statement.whole("create " + text, syntax)).get(0).object();
  }

  public static SchemaObject table(String name) {
    return new SchemaObject("table", List.of(name));
  }

  /** An object of any kind, by the numbers that the engine has for it. */
  public static SchemaObject byAddress(String address) {
    return new SchemaObject("object", List.of(address));
  }

  public boolean isAddress() {
    return kind.equals("object");
  }

  /** Whether it holds tables. */
  public boolean isSchema() {
    return kind.equals("schema") || kind.equals("database");
  }

  /** Whether the other is a schema, and this name has that schema in it. */
  public boolean isIn(SchemaObject other) {
    return other.isSchema() && schema().map(SchemaObject::table).filter(other::mayBe).isPresent();
  }

  /** This object in a schema, unless its name has one. */
  public SchemaObject orIn(String schema) {
    return name.size() > 1 ? this : new SchemaObject(kind, List.of(schema, lastName()), table);
  }

  /** The table of an index, a trigger, a rule or a policy. */
  public Optional<SchemaObject> parent() {
    return of("table", table);
  }

  public boolean isTableOrView() {
    return TABLES.contains(kind);
  }

  /** Whether others of its kind can have its name, with other arguments or another host. */
  public boolean mayShareItsName() {
    return List.of("function", "procedure", "routine", "aggregate", "user").contains(kind);
  }

  /** The part before its own name, or before its table's; empty if the session decides. */
  public Optional<String> schema() {
    List<String> parts = name.size() > 1 ? name : table;
    return parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2)) : Optional.empty();
  }

  public String lastName() {
    return name.get(name.size() - 1);
  }

  public static boolean isQuoted(String part) {
    return "\"`['".indexOf(part.charAt(0)) >= 0;
  }

  public static String unquoted(String part) {
    String quote = part.substring(part.length() - 1);
    return isQuoted(part)
        ? part.substring(1, part.length() - 1).replace(quote + quote, quote)
        : part;
  }

  /** Whether the session's schema or database decides where it is. */
  boolean dependsOnSession(Syntax syntax) {
    return syntax.has(Syntax.Trait.THREE_PART_NAMES)
        || (schema().isEmpty() && !OUTSIDE_SCHEMAS.contains(kind));
  }

  /** Whether two names may be of one object, also where only the server could tell. */
  public boolean mayBe(SchemaObject other) {
    return unquoted(lastName()).equalsIgnoreCase(unquoted(other.lastName()));
  }

  /** Whether two objects are alike in kind, and their names are the same but for quotes. */
  public boolean isWrittenAs(SchemaObject other) {
    return (kind.equals(other.kind) || (isTableOrView() && other.isTableOrView()))
        && Lists.transform(name, SchemaObject::unquoted)
            .equals(Lists.transform(other.name, SchemaObject::unquoted));
  }

  /** The name and its table, without the kind. */
  public String fullName() {
    return String.join(".", name) + (table.isEmpty() ? "" : " on " + String.join(".", table));
  }

  @Override
  public String toString() {
    return kind + " " + fullName();
  }
}
