package dev.headroom.experiment.instrument;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.ProbePlan;
import dev.headroom.db.error.BackendException;
import dev.headroom.experiment.backend.ConnectedBackend;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.probe.LocalVolume;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Prober;
import dev.headroom.probe.Volume;
import dev.headroom.remote.AgentException;
import dev.headroom.result.Probe;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Probes a backend's raw storage in its first repeat, if it asks for that. */
public final class StorageProbe implements Instrument {
  private final ConnectedBackend connected;
  private final RunRecorder recorder;

  public StorageProbe(ConnectedBackend connected, RunRecorder recorder) {
    this.connected = connected;
    this.recorder = recorder;
  }

  /** Finds what would stop the probe, as far as that shows before the backend's command. */
  public static void inspect(Testbed testbed, Backend backend) {
    ifAsked(
        backend,
        plan -> {
          if (backend.commands().before() == null) {
            for (Volume volume : volumes(testbed, backend)) {
              try (volume) {
                volume.inspect(plan.directory(), plan.sizeBytes());
              }
            }
          } else if (backend.monitor() == null) {
            LocalVolume.requireFio();
          }
        });
  }

  /** After a load, its last writes would still be on their way to the storage. */
  @Override
  public void beforeLoad() {
    Probe earlier = recorder.run().probe();
    if (recorder.run().repeat() == 1 && (earlier == null || !earlier.complete())) {
      ifAsked(connected.backend(), this::probe);
    }
  }

  private void probe(ProbePlan plan) {
    List<Volume> volumes = volumes(connected.testbed(), connected.backend());
    new Prober(plan, volumes, connected::note, connected.progress()::advanced)
        .run(probe -> recorder.update(run -> run.withProbe(probe)));
  }

  /** A backend's storage is probed from its monitor, or else from this machine. */
  private static List<Volume> volumes(Testbed testbed, Backend backend) {
    return backend.monitor() == null
        ? List.of(new LocalVolume())
        : testbed.credentials().volumes(List.of(backend.monitor()));
  }

  private static void ifAsked(Backend backend, Consumer<ProbePlan> work) {
    try {
      Optional.ofNullable(backend.storage().probe()).ifPresent(work);
    } catch (ProbeException | AgentException e) {
      throw new BackendException(backend, "cannot probe its storage: " + e.getMessage());
    }
  }
}
