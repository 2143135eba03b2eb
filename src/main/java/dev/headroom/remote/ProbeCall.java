package dev.headroom.remote;

import dev.headroom.probe.FioJob;
import dev.headroom.probe.Volume;

/** A call of a {@link Volume} on an agent. Nothing in it reaches fio's command line but numbers. */
sealed interface ProbeCall {
  /** Gives what is sent back. */
  Object carryOut(Volume volume, Runnable whileWaiting);

  record Inspect(String directory, long neededBytes) implements ProbeCall {
    @Override
    public Object carryOut(Volume volume, Runnable whileWaiting) {
      volume.inspect(directory, neededBytes);
      return true;
    }
  }

  record Create(String directory, long sizeBytes) implements ProbeCall {
    @Override
    public Object carryOut(Volume volume, Runnable whileWaiting) {
      return volume.create(directory, sizeBytes, whileWaiting);
    }
  }

  record Run(FioJob pass) implements ProbeCall {
    @Override
    public Object carryOut(Volume volume, Runnable whileWaiting) {
      volume.start(pass);
      return volume.await(whileWaiting);
    }
  }
}
