package dev.headroom.db.engine.mysql;

import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the error codes of MariaDB and MySQL mean, and what to do about them. */
final class MySqlErrors implements ErrorCodes {
  static final int NOT_PREPARABLE = 1295;
  private static final int SIGNALLED = 1644;
  private static final int TOO_MANY_CURSORS = 5930;
  static final int TRUNCATED = 1292;
  private static final int TOO_MANY_PREPARED = 1461;
  static final int STATEMENT_BINLOG = 1665;
  private static final int UNSAFE_FUNCTION = 1418;
  static final int UNTRUSTED_CREATOR = 1419;
  static final String TRUST_CREATORS = "set global log_bin_trust_function_creators = 1";
  static final String MORE_PREPARED =
      "raise the server's max_prepared_stmt_count, or add useServerPrepStmts=false to `url`";

  /** OceanBase and TiDB use the numbers that MariaDB and MySQL leave to applications. */
  private static final Map<Integer, ErrorKind> OF_OTHER_ENGINES =
      Map.of(
          4012,
          ErrorKind.TIME_LIMIT,
          4184,
          ErrorKind.NO_SPACE,
          TOO_MANY_CURSORS,
          ErrorKind.SERVER_SETTING,
          6002,
          ErrorKind.CONFLICT,
          6235,
          ErrorKind.CONFLICT,
          8002,
          ErrorKind.CONFLICT,
          8022,
          ErrorKind.CONFLICT,
          8028,
          ErrorKind.CONFLICT,
          9007,
          ErrorKind.CONFLICT);

  private final boolean otherEngine;

  MySqlErrors() {
    this(false);
  }

  private MySqlErrors(boolean otherEngine) {
    this.otherEngine = otherEngine;
  }

  @Override
  public ErrorCodes ofOtherEngines() {
    return new MySqlErrors(true);
  }

  @Override
  public ErrorKind classify(SQLException error) {
    if (otherEngine && OF_OTHER_ENGINES.containsKey(error.getErrorCode())) {
      return OF_OTHER_ENGINES.get(error.getErrorCode());
    }
    // OceanBase's RESIGNAL keeps only an error's state.
    if (otherEngine
        && error.getErrorCode() == SIGNALLED
        && String.valueOf(error.getSQLState()).matches("25000|4000[01]")) {
      return ErrorKind.CONFLICT;
    }
    return switch (error.getErrorCode()) {
      case 1020, 1205, 1213 -> ErrorKind.CONFLICT;
      case 1969, 3024 -> ErrorKind.TIME_LIMIT;
      case 1021, 1114 -> ErrorKind.NO_SPACE;
      case 1036, 1290, 1792, 1836 -> ErrorKind.READ_ONLY;
      case TOO_MANY_PREPARED, STATEMENT_BINLOG, UNSAFE_FUNCTION, UNTRUSTED_CREATOR ->
          ErrorKind.SERVER_SETTING;
      case 1045, 1698 -> ErrorKind.LOGIN;
      case 1046, 1049 -> ErrorKind.NO_DATABASE;
      case 1040, 1203, 1226 -> ErrorKind.TOO_MANY_CONNECTIONS;
      case 1044, 1142, 1227, 1370 -> ErrorKind.NO_RIGHT;
      default -> ErrorKind.ofState(error);
    };
  }

  @Override
  public Detail detail(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1061 -> Detail.KEY_EXISTS;
      case 1356 -> Detail.BROKEN_VIEW;
      case 1193 -> Detail.UNKNOWN_NAME;
      // A value that its column cannot hold, no partition for it, or a check of MySQL.
      case 1265, 1366, 1526, 3819 -> Detail.BAD_ROW;
      default -> Detail.NONE;
    };
  }

  /**
   * SIGNAL has three codes of its own, or takes another. The server's own below 1000 are those of
   * files, with the state HY000.
   */
  @Override
  public boolean isRaisedByRoutine(SQLException error) {
    int code = error.getErrorCode();
    return (code >= 1642 && code <= SIGNALLED)
        || (code > 0 && code < 1000 && !"HY000".equals(error.getSQLState()))
        || (code >= 5000 && !otherEngine)
        || String.valueOf(error.getSQLState()).startsWith("45");
  }

  /** Whether the account lacks a right on a database or a table. */
  static boolean deniesAccess(SQLException error) {
    return error.getErrorCode() == 1044 || error.getErrorCode() == 1142;
  }

  /** The error is the driver's own, and has no code. */
  static boolean meansNoTls(SQLException error) {
    return String.valueOf(error.getMessage()).contains("ssl not enabled in the server");
  }

  @Override
  public String remedy(SQLException error) {
    // This error is the driver's own, and has no code.
    if (String.valueOf(error.getMessage()).contains("RSA public key")) {
      return "MySQL will not take the password over a plain connection, so add sslMode=verify-full, sslMode=trust or allowPublicKeyRetrieval=true to `url`";
    }
    if (ExceptionUtils.indexOfType(error, CertificateException.class) >= 0
        || String.valueOf(error.getMessage()).contains("Self signed")) {
      return "add serverSslCert=FILE to `url` with the certificate of the server's authority, or use sslMode=trust to encrypt without checking it";
    }
    if (meansNoTls(error)) {
      return "turn on TLS in the server; or, to connect in plain text, add sslMode=disable to `url`";
    }
    return switch (error.getErrorCode()) {
      // MariaDB gives this for a missing TLS too.
      case 1045 ->
          ErrorKind.LOGIN.remedy()
              + "; if the server requires TLS, add sslMode=verify-full or sslMode=trust to `url`";
      case 1231 ->
          "the driver cannot connect while the server's sql_mode has EMPTY_STRING_IS_NULL, so remove that if it is there";
      case 3159 -> "add sslMode=verify-full or sslMode=trust to `url`";
      case TOO_MANY_PREPARED -> MORE_PREPARED;
      case STATEMENT_BINLOG ->
          "set binlog_format=ROW on the server, or give the backend `isolation: repeatable-read`";
      case TOO_MANY_CURSORS ->
          "raise the server's open_cursors, or add useServerPrepStmts=false to `url`";
      case UNSAFE_FUNCTION, UNTRUSTED_CREATOR ->
          "have an administrator run `" + TRUST_CREATORS + "`";
      case 1153 -> "raise the server's max_allowed_packet";
      case 1197 -> "raise the server's max_binlog_cache_size";
      default -> classify(error).remedy();
    };
  }
}
