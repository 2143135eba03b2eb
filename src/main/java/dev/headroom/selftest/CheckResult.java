package dev.headroom.selftest;

/**
 * How one check ended.
 *
 * @param detail why it did not pass, without secrets; empty if there is nothing to add
 */
public record CheckResult(String name, Status status, String detail) {
  public enum Status {
    PASSED,
    FAILED,
    /** The account lacks a right that a run can do without. */
    NO_RIGHT,
    SKIPPED
  }
}
