package dev.headroom.probe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.IoPattern;
import dev.headroom.jvm.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fio on this machine's PATH, and how a pass is put to it. */
record Fio(String version, String engine) {
  private static final String SYSTEM = System.getProperty("os.name", "");
  private static final Pattern VERSION = Pattern.compile("fio-(\\d+)\\.(\\d+).*");

  static Fio find() {
    try (ChildProcess process =
        new ChildProcess(List.of("fio", "--version"), Path.of("."), Map.of())) {
      String version = await(process, () -> {}).strip();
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

  /**
   * No shell comes between. fio runs in the file's directory, since it would read a colon in a path
   * as a list.
   */
  ChildProcess start(FioJob pass, TestFile file, boolean direct) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "fio",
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
      return new ChildProcess(options, requireNonNull(file.path().getParent()), Map.of());
    } catch (IOException e) {
      throw new ProbeException("cannot start fio (" + e.getMessage() + ")");
    }
  }

  /**
   * What fio printed, if it ended well. Ctrl-C reaches it too, and is thrown before its failure.
   */
  static String await(ChildProcess process, Runnable whileWaiting) {
    List<String> lines = new ArrayList<>();
    try {
      int code = process.await(lines::add, whileWaiting);
      if (code != 0) {
        Stream<String> errors = lines.stream().takeWhile(line -> !line.startsWith("{"));
        throw new ProbeException(
            "fio failed with exit code %s (%s)"
                .formatted(code, errors.distinct().limit(3).collect(joining("; "))));
      }
      return String.join("\n", lines);
    } catch (IOException e) {
      throw new ProbeException("cannot read what fio printed (" + e.getMessage() + ")");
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
