package dev.headroom.db.engine.h2;

import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
import java.sql.SQLException;
import org.h2.api.ErrorCode;

/** What H2's error codes mean. */
final class H2Errors implements ErrorCodes {
  @Override
  public ErrorKind classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case ErrorCode.DEADLOCK_1, ErrorCode.CONCURRENT_UPDATE_1, ErrorCode.LOCK_TIMEOUT_1 ->
          ErrorKind.CONFLICT;
      case ErrorCode.STATEMENT_WAS_CANCELED -> ErrorKind.TIME_LIMIT;
      case ErrorCode.DATABASE_IS_READ_ONLY -> ErrorKind.READ_ONLY;
      case ErrorCode.CONNECTION_BROKEN_1 -> ErrorKind.UNREACHABLE;
      case ErrorCode.WRONG_USER_OR_PASSWORD -> ErrorKind.LOGIN;
      case ErrorCode.DATABASE_NOT_FOUND_WITH_IF_EXISTS_1, ErrorCode.REMOTE_DATABASE_NOT_FOUND_1 ->
          ErrorKind.NO_DATABASE;
      case ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1 -> ErrorKind.NO_RIGHT;
      case ErrorCode.FUNCTION_NOT_FOUND_1, ErrorCode.SCHEMA_NOT_FOUND_1 -> ErrorKind.BAD_STATEMENT;
      default -> ErrorKind.ofState(error);
    };
  }

  @Override
  public Detail detail(SQLException error) {
    return switch (error.getErrorCode()) {
      case ErrorCode.SECOND_PRIMARY_KEY,
          ErrorCode.CONSTRAINT_ALREADY_EXISTS_1,
          ErrorCode.INDEX_ALREADY_EXISTS_1 ->
          Detail.KEY_EXISTS;
      default -> Detail.NONE;
    };
  }
}
