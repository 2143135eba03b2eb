package dev.headroom.cli.io;

/** The exit codes, which scripts rely on. */
public final class ExitCode {
  public static final int DONE = 0;

  /** The work failed, or its result cannot be trusted. */
  public static final int FAILED = 1;

  public static final int BAD_INPUT = 2;
  public static final int GATE_MISSED = 3;
  public static final int INTERRUPTED = 130;

  private ExitCode() {}
}
