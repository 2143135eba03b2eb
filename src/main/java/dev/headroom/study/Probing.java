package dev.headroom.study;

import dev.headroom.db.BackendException;
import dev.headroom.fleet.FleetException;
import dev.headroom.fleet.Rig;
import dev.headroom.plan.Backend;
import dev.headroom.plan.ProbePlan;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Prober;
import dev.headroom.probe.Volume;
import dev.headroom.report.ProbeReport;
import dev.headroom.report.Report;
import dev.headroom.result.Probe;
import dev.headroom.result.Result;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.WholeFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Probes storage, for the {@code probe} command or before a backend's ramp. */
public record Probing(Progress progress, Cancellation cancellation) {

  /** Each figure is in {@code out} as soon as it has been measured. */
  public SavedProbe run(
      ProbePlan plan, List<Volume> volumes, String name, Path out, String version) {
    Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Function<Probe, SavedProbe> saved =
        probe -> new SavedProbe(Result.FORMAT, name, version, started, probe);
    return saved.apply(probe(plan, volumes, "", probe -> save(saved.apply(probe), out)));
  }

  private static void save(SavedProbe probe, Path out) {
    probe.save(out);
    ProbeReport report = new ProbeReport(List.of(probe));
    WholeFile.write(out.resolve(Report.MARKDOWN_FILE), report.markdown());
    WholeFile.write(out.resolve(Report.HTML_FILE), report.html());
  }

  /** Does nothing for a backend that asks for no probe. */
  void run(Backend backend, Rig rig, Consumer<Probe> save) {
    onBehalfOf(backend, plan -> probe(plan, rig.volumes(backend), backend.name() + ": ", save));
  }

  /**
   * Finds now what would stop the probe later, as far as that can be told before the backend's own
   * command.
   */
  static void inspect(Backend backend, Rig rig) {
    onBehalfOf(
        backend,
        plan -> {
          if (backend.before() == null) {
            for (Volume volume : rig.volumes(backend)) {
              try (volume) {
                volume.inspect(plan.directory(), plan.sizeBytes());
              }
            }
          } else if (backend.monitor() == null) {
            LocalVolume.requireFio();
          }
        });
  }

  private static void onBehalfOf(Backend backend, Consumer<ProbePlan> work) {
    try {
      Optional.ofNullable(backend.storage().probe()).ifPresent(work);
    } catch (ProbeException | FleetException e) {
      throw new BackendException(backend, "cannot probe its storage: " + e.getMessage());
    }
  }

  private Probe probe(ProbePlan plan, List<Volume> volumes, String prefix, Consumer<Probe> save) {
    try {
      Probe whole =
          new Prober(
                  plan,
                  volumes,
                  new Prober.Listener() {
                    @Override
                    public void note(String line) {
                      progress.note(prefix + line);
                    }

                    @Override
                    public void advanced(String stage, double fraction) {
                      cancellation.throwIfRequested();
                      progress.loading(stage, fraction);
                    }

                    @Override
                    public void measured(Probe soFar) {
                      save.accept(soFar);
                    }
                  })
              .run();
      save.accept(whole);
      return whole;
    } finally {
      volumes.forEach(Volume::close);
    }
  }
}
