package dev.headroom.experiment;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.ProbePlan;
import dev.headroom.db.BackendException;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Prober;
import dev.headroom.probe.Volume;
import dev.headroom.remote.AgentException;
import dev.headroom.remote.Machines;
import dev.headroom.report.ProbeReport;
import dev.headroom.report.Report;
import dev.headroom.result.Probe;
import dev.headroom.result.Result;
import dev.headroom.result.SavedProbe;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.WholeFile;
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
    ProbeFile.save(probe, out);
    ProbeReport report = new ProbeReport(List.of(probe));
    WholeFile.write(out.resolve(Report.MARKDOWN_FILE), report.markdown());
    WholeFile.write(out.resolve(Report.HTML_FILE), report.html());
  }

  /** Does nothing for a backend that asks for no probe. */
  void run(Backend backend, Machines machines, Consumer<Probe> save) {
    onBehalfOf(
        backend, plan -> probe(plan, machines.volumes(backend), backend.name() + ": ", save));
  }

  /** Finds what would stop the probe, as far as that shows before the backend's command. */
  static void inspect(Backend backend, Machines machines) {
    onBehalfOf(
        backend,
        plan -> {
          if (backend.commands().before() == null) {
            for (Volume volume : machines.volumes(backend)) {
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
    } catch (ProbeException | AgentException e) {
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
