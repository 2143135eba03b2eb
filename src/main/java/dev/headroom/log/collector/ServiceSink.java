package dev.headroom.log.collector;

import dev.headroom.log.Line;
import dev.headroom.log.LogSink;

/** Keeps apart the sessions of several servers in one file, whose ids may be the same. */
record ServiceSink(String service, LogSink sink) implements LogSink {
  @Override
  public void statement(Entry entry) {
    Client client = entry.client();
    sink.statement(
        new Entry(
            new Client(qualified(client.session()), client.database(), client.user()),
            entry.millis(),
            entry.sql(),
            entry.parameters(),
            entry.prepared(),
            entry.durationMs(),
            entry.integrity(),
            entry.line()));
  }

  @Override
  public void failed(String session) {
    sink.failed(qualified(session));
  }

  @Override
  public void disconnected(String session) {
    sink.disconnected(qualified(session));
  }

  @Override
  public void lost(Line line) {
    sink.lost(line);
  }

  @Override
  public void sampled() {
    sink.sampled();
  }

  private String qualified(String session) {
    return session.isEmpty() ? "" : service + " " + session;
  }
}
