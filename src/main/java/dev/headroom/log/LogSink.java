package dev.headroom.log;

/** Is told what a log holds, in its order. */
public interface LogSink {
  /** {@code server} is empty unless a collector names it. Two servers may use the same sessions. */
  void accept(String server, LogEvent event);
}
