package dev.headroom.analysis.cost;

import dev.headroom.analysis.diagnosis.IoKind;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.result.Probe;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Telemetry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations per second that a backend needed at its cutoff. What is not known is null. */
public record IoUse(Assessment backend, Measurement at) {
  /** One kind of I/O, beside the most that a probe of the same storage reached. */
  public record AgainstProbe(IoUse use, IoKind kind, @Nullable Double reached) {
    public double used() {
      return kind.used(use.at).orElseThrow();
    }

    public @Nullable Double share() {
      return Costs.divide(used(), reached);
    }
  }

  public static Optional<IoUse> of(Assessment backend) {
    return backend.backend().atCutoff().map(at -> new IoUse(backend, at));
  }

  public boolean isKnown() {
    return IoKind.DATA_READS.used(at).isPresent();
  }

  /** What another load would need of some kinds together, in proportion to the cutoff. */
  public @Nullable Double scaledTo(double load, IoKind... kinds) {
    List<Double> used = Stream.of(kinds).flatMap(kind -> kind.used(at).stream()).toList();
    return used.size() < kinds.length
        ? null
        : used.stream().reduce(0.0, Double::sum) * load / at.load();
  }

  public @Nullable Double disksScaledTo(double load) {
    return at.overDisks(Telemetry.Disk::iops).map(iops -> iops * load / at.load()).orElse(null);
  }

  /** The page cache's figures are no measure of what the storage has left. */
  public Stream<AgainstProbe> againstProbe() {
    Optional<Probe> probe = backend.backend().probe().filter(Probe::direct);
    return Stream.of(IoKind.values())
        .filter(kind -> probe.isPresent() && kind.used(at).isPresent())
        .map(kind -> new AgainstProbe(this, kind, probe.flatMap(kind::reached).orElse(null)));
  }
}
