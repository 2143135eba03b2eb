package dev.headroom.text;

/** Everything that is wrong with a workload, an option or a named file, one problem a line. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String problem) {
    super(problem);
  }
}
