package dev.headroom.telemetry;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor.TickType;
import oshi.hardware.GlobalMemory;
import oshi.hardware.HWDiskStore;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.NetworkIF;

/** The processor, memory, disks and network of the machine that this process runs on. */
public final class HostSource implements ReadingSource {
  static final String DISK = "disk/";

  /** What these devices pass on to a disk is counted there. */
  private static final Pattern NOT_A_DISK = Pattern.compile("/dev/(dm-|md|zram|bcache|drbd).*");

  private @Nullable Machine machine;

  @Override
  public Reading read() {
    try {
      if (machine == null) {
        machine = Machine.find();
      }
      return machine.read();
    } catch (RuntimeException | LinkageError e) {
      // The library's native part cannot load if the temporary folder forbids programs.
      return Reading.failed("the host's figures cannot be read (" + e + ")");
    }
  }

  private record Machine(
      HardwareAbstractionLayer hardware, List<HWDiskStore> disks, List<NetworkIF> interfaces) {
    static Machine find() {
      HardwareAbstractionLayer hardware = new SystemInfo().getHardware();
      return new Machine(
          hardware,
          hardware.getDiskStores().stream()
              .filter(disk -> !NOT_A_DISK.matcher(disk.getName()).matches())
              .toList(),
          hardware.getNetworkIFs());
    }

    Reading read() {
      Map<String, Double> counters = new HashMap<>();
      long[] ticks = hardware.getProcessor().getSystemCpuLoadTicks();
      // Linux lets I/O wait run backwards, so the total comes from the clock.
      long idle = ticks[TickType.IDLE.getIndex()] + ticks[TickType.IOWAIT.getIndex()];
      counters.put("cpu_busy_ms", (double) (Arrays.stream(ticks).sum() - idle));
      ProcessHandle.current()
          .info()
          .totalCpuDuration()
          .ifPresent(time -> counters.put("own_cpu_ms", (double) time.toMillis()));
      for (HWDiskStore disk : disks) {
        if (disk.updateAttributes()) {
          String prefix = DISK + disk.getName() + "/";
          counters.put(prefix + "reads", (double) disk.getReads());
          counters.put(prefix + "read_bytes", (double) disk.getReadBytes());
          counters.put(prefix + "writes", (double) disk.getWrites());
          counters.put(prefix + "write_bytes", (double) disk.getWriteBytes());
          counters.put(prefix + "busy_ms", (double) disk.getTransferTime());
        }
      }
      for (NetworkIF network : interfaces) {
        if (network.updateAttributes()) {
          counters.merge("received_bytes", (double) network.getBytesRecv(), Double::sum);
          counters.merge("sent_bytes", (double) network.getBytesSent(), Double::sum);
        }
      }
      GlobalMemory memory = hardware.getMemory();
      return new Reading(
          counters,
          Map.of(
              "cores", (double) hardware.getProcessor().getLogicalProcessorCount(),
              "memory_total", (double) memory.getTotal(),
              "memory_used", (double) (memory.getTotal() - memory.getAvailable())),
          disks.isEmpty() ? List.of("the host shows no disks") : List.of());
    }
  }
}
