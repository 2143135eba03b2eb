package dev.headroom.importer.traffic;

import dev.headroom.jvm.Threads;
import dev.headroom.statementlog.LogEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.StringUtils;

/** Passes events to another sink in batches, so that reading and modelling have a core each. */
final class BackgroundSink implements LogEvent.Sink, AutoCloseable {
  private static final int BATCH_CHARACTERS = 200_000;

  private final LogEvent.Sink sink;
  private List<Runnable> batch = new ArrayList<>();
  private int characters;
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

  BackgroundSink(LogEvent.Sink sink) {
    this.sink = sink;
  }

  @Override
  public void accept(String server, LogEvent event) {
    batch.add(() -> sink.accept(server, event));
    characters += 50 + (event instanceof LogEvent.Lost lost ? lost.line().text().length() : 0);
    if (event instanceof LogEvent.Entry entry) {
      characters += entry.sql().length();
      entry.parameters().forEach(value -> characters += StringUtils.length(value));
    }
    if (characters > BATCH_CHARACTERS) {
      pass();
    }
  }

  /** Waits for the batch before, which bounds the memory. */
  private void pass() {
    List<Runnable> full = batch;
    batch = new ArrayList<>();
    characters = 0;
    running.join();
    running = CompletableFuture.runAsync(() -> full.forEach(Runnable::run), Threads.each("import"));
  }

  /** Returns when the other sink has every event. */
  @Override
  public void close() {
    pass();
    running.join();
  }
}
