package dev.headroom.db.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.postgresql.util.PSQLException;

/** What PostgreSQL's errors mean, and what to do about them. */
final class PostgresErrors implements ErrorCodes {
  @Override
  public ErrorKind classify(SQLException error) {
    return switch (requireNonNullElse(error.getSQLState(), "")) {
      case "40001", "40P01", "55P03" -> ErrorKind.CONFLICT;
      case "57014" -> ErrorKind.TIME_LIMIT;
      case "53100" -> ErrorKind.NO_SPACE;
      case "57P03" -> ErrorKind.UNREACHABLE;
      case "08004", "28000", "28P01" -> ErrorKind.LOGIN;
      case "3D000" -> ErrorKind.NO_DATABASE;
      case "53300" -> ErrorKind.TOO_MANY_CONNECTIONS;
      case "3F000", "42501" -> ErrorKind.NO_RIGHT;
      default -> ErrorKind.ofState(error);
    };
  }

  @Override
  public Detail detail(SQLException error) {
    return switch (String.valueOf(error.getSQLState())) {
      case "42P16", "42P07" -> Detail.KEY_EXISTS;
      case "42704" -> Detail.UNKNOWN_NAME;
      default -> Detail.NONE;
    };
  }

  /** RAISE may give its error any state. */
  @Override
  public boolean isRaisedByRoutine(SQLException error) {
    return String.valueOf(error.getSQLState()).matches("(P0|38)...")
        || (error instanceof PSQLException own
            && own.getServerErrorMessage() != null
            && Set.of("exec_stmt_raise", "PLy_elog_impl", "PLy_output")
                .contains(String.valueOf(own.getServerErrorMessage().getRoutine())));
  }

  /** Only names are looked for in the message, since the server may speak any language. */
  @Override
  public String remedy(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    String message = String.valueOf(error.getMessage());
    if (ExceptionUtils.indexOfType(error, CertificateException.class) >= 0
        || message.contains("root certificate")) {
      return "add sslrootcert=FILE to `url` with the certificate of the server's authority";
    }
    // That error has no name in it, so it is known only in English.
    if (message.contains("client certificate")) {
      return "add sslcert=FILE and sslkey=FILE to `url`, with this account's certificate and its key";
    }
    if (message.contains("hostnameverifier")) {
      return "use the host name that the server's certificate has, or sslmode=verify-ca";
    }
    if (message.contains("targetServerType")) {
      return "no host of `url` has the role that target_session_attrs or targetServerType asks for; name one that has, or remove that option";
    }
    if (state.startsWith("08") && message.toLowerCase(Locale.ROOT).contains("channel binding")) {
      return "channel binding needs TLS and a login by scram-sha-256, so set those up in pg_hba.conf";
    }
    if (message.contains("does not support SSL")) {
      return "turn on ssl in the server, or remove sslmode from `url`, PGSSLMODE or the service file";
    }
    if (message.contains("pg_hba.conf")) {
      return "allow this account and host in pg_hba.conf; where that asks for TLS, use sslmode=require in `url`";
    }
    if (message.contains("TimeZone")) {
      return "the server does not know this machine's time zone, so set JDK_JAVA_OPTIONS=-Duser.timezone=UTC";
    }
    if (message.contains("startup parameter")) {
      return "a pooler refuses that option of `url`, so remove it and set it for the account, as with ALTER ROLE ... SET search_path";
    }
    // PgBouncer gives all its refusals one state.
    if (state.equals("08P01") && message.contains("authentication failed")) {
      return ErrorKind.LOGIN.remedy() + ", and that the pooler knows them";
    }
    if (state.equals("08P01") && message.contains("no such database")) {
      return "add the database to the pooler's list, or correct its name in `url`";
    }
    if (error instanceof SQLTransientConnectionException
        || (state.equals("08006")
            && ExceptionUtils.indexOfType(error, SocketTimeoutException.class) >= 0)) {
      return "the server did not answer in time; if a pooler is in between, give it three connections more than `connections`";
    }
    return switch (state) {
      case "3F000" ->
          "create the schema that `currentSchema` or the search path names, and grant this account USAGE and CREATE on it";
      case "25006" ->
          "point `url` at the primary, or run ALTER ROLE ... SET default_transaction_read_only = off";
      case "57014" ->
          "if a time limit of the server's ended it, run ALTER ROLE ... SET statement_timeout = 0";
      default -> classify(error).remedy();
    };
  }
}
