package dev.headroom.analysis.diagnosis;

import dev.headroom.result.Probe;
import java.util.List;
import java.util.stream.Stream;

/** Why a probe's figures may not be those of the storage. */
public enum ProbeDoubt {
  PAGE_CACHE,
  ZFS_CACHE,
  INCOMPLETE,
  UNSETTLED,
  CPU_BOUND;

  public static List<ProbeDoubt> of(Probe probe) {
    return Stream.of(values()).filter(doubt -> doubt.appliesTo(probe)).toList();
  }

  private boolean appliesTo(Probe probe) {
    return switch (this) {
      case PAGE_CACHE -> !probe.direct();
      case ZFS_CACHE ->
          probe.direct()
              && probe.hosts().stream().anyMatch(host -> host.fileSystem().equals("zfs"));
      case INCOMPLETE -> !probe.complete();
      case UNSETTLED -> probe.preconditioning() != null && !probe.preconditioning().settled();
      case CPU_BOUND -> probe.measurements().stream().anyMatch(each -> each.total().cpuBound());
    };
  }

  /** Whether more than the storage differs between the probes. */
  public static boolean areUnlike(Stream<Probe> probes) {
    return probes.map(ProbeDoubt::method).distinct().count() > 1;
  }

  private static List<Object> method(Probe of) {
    return List.of(of.sizeBytes(), of.seconds(), of.hosts().size(), of.preconditioning() == null);
  }
}
