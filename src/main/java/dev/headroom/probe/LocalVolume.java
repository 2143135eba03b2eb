package dev.headroom.probe;

import static java.util.Objects.requireNonNull;

import dev.headroom.jvm.ChildProcess;
import dev.headroom.result.Probe;
import org.jspecify.annotations.Nullable;

/** A directory on this machine. */
public final class LocalVolume implements Volume {
  private static final FioJob TRIAL = new FioJob.Fill(0, Prober.FILL_BLOCK);

  private record Running(FioJob pass, ChildProcess process) {}

  private @Nullable Fio fio;
  private @Nullable TestFile file;
  private @Nullable Running running;
  private boolean direct;

  /** Checks what can be checked while the directory is not there yet. */
  public static void requireFio() {
    Fio.find();
  }

  @Override
  public void inspect(String directory, long neededBytes) {
    TestFile.requireRoom(directory, neededBytes);
    requireFio();
  }

  @Override
  public Probe.Host create(String directory, long sizeBytes, Runnable whileWaiting) {
    Fio found = Fio.find();
    TestFile made = TestFile.create(directory, sizeBytes);
    fio = found;
    file = made;
    direct = !made.isInMemory();
    try {
      start(TRIAL);
      await(whileWaiting);
    } catch (ProbeException e) {
      // If anything but direct I/O was at fault, this fails too.
      whileWaiting.run();
      direct = false;
      start(TRIAL);
      await(whileWaiting);
    }
    return new Probe.Host(
        "local", found.version(), found.engine(), made.fileSystem(), made.capacityBytes(), direct);
  }

  @Override
  public void start(FioJob pass) {
    running = new Running(pass, requireNonNull(fio).start(pass, requireNonNull(file), direct));
  }

  @Override
  public Sample await(Runnable whileWaiting) {
    Running current = requireNonNull(running);
    try (ChildProcess process = current.process()) {
      return Fio.read(Fio.await(process, whileWaiting), current.pass());
    }
  }

  @Override
  public void close() {
    if (running != null) {
      running.process().close();
    }
    if (file != null) {
      file.delete();
    }
  }
}
