package dev.headroom.probe;

import dev.headroom.config.model.IoPattern;
import java.time.Duration;

/** One run of fio over the test file. */
public sealed interface FioJob {
  /** Writes a stretch of the file once, in order. */
  record Fill(long offset, long bytes) implements FioJob {}

  /** Keeps up a pattern, and measures what follows the warm-up. */
  record Timed(IoPattern pattern, Duration warmup, Duration time) implements FioJob {}
}
