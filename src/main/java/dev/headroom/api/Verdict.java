package dev.headroom.api;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.gate.Gates;
import dev.headroom.report.text.GateText;

/** How one or more gates came out together. */
public final class Verdict {
  /** Only {@link #MET} is a pass. */
  public enum State {
    MET,
    /** The evidence allows both answers, or cannot be relied on. */
    UNCLEAR,
    MISSED
  }

  private final State state;
  private final String text;

  Verdict(Gates gates) {
    this.state = State.valueOf(gates.state().name());
    this.text = gates.all().stream().map(GateText::line).collect(joining(System.lineSeparator()));
  }

  /** The worst of them. */
  public State state() {
    return state;
  }

  /** Each gate with its figures, for people to read. */
  @Override
  public String toString() {
    return text;
  }
}
