package dev.headroom.remote;

import dev.headroom.probe.FioJob;
import dev.headroom.probe.Volume;

/** A call of a {@link Volume} on an agent. Nothing in it reaches fio's command line but numbers. */
sealed interface ProbeCall {
  record Inspect(String directory, long neededBytes) implements ProbeCall {}

  record Create(String directory, long sizeBytes) implements ProbeCall {}

  record Run(FioJob pass) implements ProbeCall {}
}
