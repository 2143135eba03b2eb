package dev.headroom.remote;

/** Agents cannot be used as asked. The message is for the user. */
public final class AgentException extends RuntimeException {
  AgentException(String message) {
    super(message);
  }
}
