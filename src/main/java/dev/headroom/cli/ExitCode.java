package dev.headroom.cli;

/** The exit codes, which scripts rely on. */
final class ExitCode {
  static final int DONE = 0;

  /** The work failed, or its result cannot be trusted. */
  static final int FAILED = 1;

  static final int BAD_INPUT = 2;
  static final int GATE_MISSED = 3;
  static final int INTERRUPTED = 130;

  private ExitCode() {}
}
