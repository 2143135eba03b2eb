package dev.headroom.sql;

import java.util.List;
import java.util.Optional;

/** A statement of a script that may be a dump, and so may have been written for another server. */
public record DumpStatement(Statement statement) {
  /** Whether its rows follow it in the script. */
  public boolean copiesRows() {
    return statement.syntax().has(Syntax.Trait.PSQL_SCRIPTS)
        && words().is(0, "copy")
        && words().has("from stdin");
  }

  /** The driver keeps the encoding that it needs, and a dump's replication is not this server's. */
  public boolean isNotForThisServer() {
    return words().is(0, "set")
        && (words().is(1, VendorNames.CLIENT_ENCODING)
            || words().has(VendorNames.REPLICATION_STATE));
  }

  /** Whether it only carries over, from where a dump was made, who owns an object or may use it. */
  public boolean setsOwnerOrRights() {
    return words().is(0, "grant", "revoke", "alter default")
        || (words().is(0, "alter") && words().is(words().size() - 3, "owner to"))
        || (words().is(0, "comment") && words().is(2, "extension", "schema"));
  }

  public boolean setsVariable() {
    return words().is(0, "set") && !words().is(1, "role", "session");
  }

  public boolean setsBinaryLogging() {
    return setsVariable() && words().has(VendorNames.BINARY_LOGGING);
  }

  /** Whether it deals with accounts, so that an error which quotes it may quote a password. */
  public boolean mayHoldSecret() {
    return words().is(0, "create", "alter", "grant", "set")
        && words().strings(0, statement.syntax()).findAny().isPresent()
        && !words().is(1, "table")
        && !words().definesRoutine()
        && words().has("user", "role", "login", "password", "identified", "secret", "connection");
  }

  /** The text, with each string that holds bytes which are no text in hexadecimal. */
  public String textForServer() {
    return statement.rewritten(token -> RawBytes.inHexadecimal(token, statement.syntax()));
  }

  /** The text for the account that runs it; empty if it names no definer. */
  public Optional<String> withoutDefiner() {
    for (int at = 0; words().is(0, "create") && at < words().size(); at++) {
      List<Token> definer =
          words().tokens().subList(at, Math.min(words().size(), words().afterDefiner(at)));
      if (!definer.isEmpty()) {
        return Optional.of(statement.rewritten(each -> definer.contains(each) ? "" : each.text()));
      }
    }
    return Optional.empty();
  }

  private Words words() {
    return statement.words();
  }
}
