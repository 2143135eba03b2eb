package dev.headroom.probe;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.IoPattern;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fio on this machine's PATH, and how a pass is put to it. */
record Fio(String version, String engine) {
  private static final String SYSTEM = System.getProperty("os.name", "");
  private static final Pattern VERSION = Pattern.compile("fio-(\\d+)\\.(\\d+).*");

  static Fio find() {
    try (FioProcess process = FioProcess.start(List.of("--version"), Path.of("."))) {
      String version = process.await(() -> {}).strip();
      if (release(version) < 300) {
        throw new ProbeException(
            "a probe needs fio 3 or later, and found '" + version + "'; " + howToInstall(SYSTEM));
      }
      return new Fio(version, engineOn(SYSTEM));
    } catch (IOException e) {
      throw new ProbeException(
          "a probe needs fio, which is not on the PATH; " + howToInstall(SYSTEM));
    }
  }

  /** Each system's own asynchronous I/O, without which a queue has a depth of one. */
  static String engineOn(String system) {
    return system.startsWith("Linux")
        ? "libaio"
        : system.startsWith("Windows") ? "windowsaio" : "posixaio";
  }

  private static String howToInstall(String system) {
    return "install it "
        + (system.startsWith("Windows")
            ? "from the releases of github.com/axboe/fio"
            : system.startsWith("Mac")
                ? "with `brew install fio`"
                : "with `apt install fio` or `dnf install fio fio-engine-libaio`");
  }

  private static int release(String version) {
    Matcher parts = VERSION.matcher(version);
    return parts.matches()
        ? 100 * Integer.parseInt(parts.group(1)) + Integer.parseInt(parts.group(2))
        : 0;
  }

  /** It runs in the file's directory, since it would read a colon in a path as a list. */
  FioProcess start(FioJob pass, TestFile file, boolean direct) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--output-format=json+",
                "--eta=never",
                "--name=probe",
                "--filename=" + file.path().getFileName(),
                "--allow_file_create=0",
                "--thread",
                "--group_reporting",
                "--lat_percentiles=1",
                "--randrepeat=0",
                "--ioengine=" + engine,
                "--direct=" + (direct ? 1 : 0)));
    if (pass instanceof FioJob.Fill fill) {
      // Fresh random bytes, or storage that compresses or deduplicates would keep none of them.
      Collections.addAll(
          options,
          "--rw=write",
          "--bs=" + fill.blockBytes(),
          "--iodepth=8",
          "--refill_buffers",
          "--end_fsync=1",
          "--offset=" + fill.offset(),
          "--size=" + fill.bytes());
    } else if (pass instanceof FioJob.Timed timed) {
      Collections.addAll(
          options,
          "--time_based",
          "--ramp_time=" + timed.warmup().toSeconds(),
          "--runtime=" + timed.time().toSeconds());
      options.addAll(optionsOf(timed.pattern(), file.sizeBytes()));
    }
    try {
      return FioProcess.start(options, requireNonNull(file.path().getParent()));
    } catch (IOException e) {
      throw new ProbeException("cannot start fio (" + e.getMessage() + ")");
    }
  }

  private List<String> optionsOf(IoPattern pattern, long fileBytes) {
    // Each sequential job gets its own part, or most would read what a cache had just seen.
    long stretch =
        pattern.random()
            ? fileBytes
            : fileBytes / pattern.jobs() / pattern.blockBytes() * pattern.blockBytes();
    String direction =
        pattern.readPercent() == 100 ? "read" : pattern.readPercent() == 0 ? "write" : "rw";
    // Databases sync their log's data and not its times, which fio can do since 3.24.
    String sync =
        !pattern.sync() ? "0" : engine.equals("libaio") && release(version) >= 324 ? "dsync" : "1";
    return List.of(
        "--rw=" + (pattern.random() ? "rand" : "") + direction,
        "--rwmixread=" + pattern.readPercent(),
        "--bs=" + pattern.blockBytes(),
        "--iodepth=" + pattern.depth(),
        "--numjobs=" + pattern.jobs(),
        "--size=" + stretch,
        "--offset_increment=" + (pattern.random() ? 0 : stretch),
        "--norandommap",
        "--sync=" + sync);
  }
}
