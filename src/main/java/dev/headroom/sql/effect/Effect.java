package dev.headroom.sql.effect;

/** What a statement does to an object, as far as its text shows. */
sealed interface Effect {
  SchemaObject object();

  record Creates(SchemaObject object, boolean ifAbsent) implements Effect {}

  /** The object goes with its session, and meanwhile hides any other of its name. */
  record CreatesTemporary(SchemaObject object) implements Effect {}

  record Drops(SchemaObject object) implements Effect {}

  record Renames(SchemaObject object, SchemaObject to) implements Effect {
    boolean mayLeadTo(SchemaObject name) {
      return to.mayBe(name) && to.isSchema() == name.isSchema();
    }
  }

  /** From then on, dropping the owner drops the object too. */
  record Attaches(SchemaObject owner, SchemaObject object) implements Effect {}

  /** {@code verb} is such as "insert into". */
  record Changes(String verb, SchemaObject object) implements Effect {
    boolean isDdl() {
      return verb.equals("alter") || verb.startsWith("create ");
    }
  }
}
