package dev.headroom.load;

/** An agent is gone, and with it whatever it had not reported. The message says how. */
public final class AgentLostException extends RuntimeException {
  public AgentLostException(String how) {
    super(how);
  }
}
