package dev.headroom.load;

import com.sun.management.OperatingSystemMXBean;
import dev.headroom.stats.ProcessUsage;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** The CPU time and pauses of this process since the last reading, on a steady beat. */
final class UsageMeter {
  /** A beat that is later than this was held up by more than a busy processor. */
  private static final long FROZEN_NANOS = Duration.ofMillis(100).toNanos();

  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  // The others report work that is done beside the program, not in its place.
  private final List<GarbageCollectorMXBean> pausingCollectors =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .filter(collector -> !collector.getName().matches(".*(Concurrent|Cycles).*"))
          .toList();
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final long beatNanos;
  private long lastBeat = System.nanoTime();
  private long lastCpuNanos = system.getProcessCpuTime();
  private long lastGcMillis = gcMillis();

  UsageMeter(long beatNanos) {
    this.beatNanos = beatNanos;
  }

  ProcessUsage read() {
    long beat = System.nanoTime();
    long cpuNanos = system.getProcessCpuTime();
    long gcMillis = gcMillis();
    long late = beat - lastBeat - beatNanos;
    ProcessUsage usage =
        new ProcessUsage(
            (cpuNanos - lastCpuNanos) / 1000 / cores,
            (gcMillis - lastGcMillis) * 1000,
            late > FROZEN_NANOS ? late / 1000 : 0);
    lastBeat = beat;
    lastCpuNanos = cpuNanos;
    lastGcMillis = gcMillis;
    return usage;
  }

  private long gcMillis() {
    return pausingCollectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionTime).sum();
  }
}
