package dev.headroom.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.headroom.log.EngineLogs;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogText;
import dev.headroom.log.collector.LogLayout;
import dev.headroom.log.engine.KnownLogs;
import dev.headroom.text.BadInputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the files of one log. Throws {@link BadInputException}. */
final class LogFiles {
  /** The log that a server wrote. {@code remedy} is what to set, should it have no statement. */
  record Read(EngineLogs engine, LogFormat format, Capture capture, String remedy) {}

  private final ImportOptions options;
  private final DoubleConsumer progress;
  private final Map<HashCode, Path> byStart = new HashMap<>();
  private @Nullable Read read;
  private long bytesRead;
  private long bytesInAll;

  private LogFiles(ImportOptions options, DoubleConsumer progress) {
    this.options = options;
    this.progress = progress;
  }

  static Read read(List<Path> files, ImportOptions options, DoubleConsumer progress) {
    LogFiles all = new LogFiles(options, progress);
    all.bytesInAll = files.stream().mapToLong(file -> file.toFile().length()).sum();
    files.forEach(all::read);
    if (all.read == null) {
      throw noLog(files.get(0) + " is empty");
    }
    all.read.capture().end();
    return all.read;
  }

  private void read(Path file) {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new BadInputException(
          file
              + (Files.isDirectory(file)
                  ? " is a folder; name the log files in it"
                  : Files.exists(file)
                      ? " cannot be read by this account; copy it, or ask for the right"
                      : " does not exist; check its name"));
    }
    try (LogText text = LogText.open(counted(new FileInputStream(file.toFile())))) {
      String head = text.head();
      if (!head.isBlank()) {
        LogLayout layout = recognise(file, head);
        Read found = start(file, head, layout.format());
        try (BackgroundSink sink = new BackgroundSink(found.capture())) {
          layout.read(text, sink);
        }
        found.capture().damage.endFile(file);
        found.capture().census.omit(Omission.TOO_LONG, text.tooLong());
      }
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          "cannot read "
              + file
              + ": "
              + requireNonNullElse(Throwables.getRootCause(e).getMessage(), "it ends too soon")
              + "; copy it again");
    }
  }

  /** Two files with the same statements would double the rate. */
  private LogLayout recognise(Path file, String head) throws IOException {
    Path same = byStart.put(Hashing.sha256().hashString(head, UTF_8), file);
    if (same != null) {
      throw new BadInputException(
          file + " has the same text as " + same + "; name only one of them");
    }
    List<EngineLogs> engines = KnownLogs.ENGINES;
    return LogLayout.of(
            head, engines.stream().flatMap(engine -> engine.formats().stream()).toList())
        .orElseThrow(
            () ->
                engines.stream()
                    .flatMap(engine -> remedyForMistake(engine, head).stream())
                    .findFirst()
                    .map(remedy -> new BadInputException("cannot read " + file + ". " + remedy))
                    .orElseGet(
                        () ->
                            noLog(
                                file
                                    + " is not a statement log that Headroom knows, plain or gzipped")));
  }

  private Read start(Path file, String head, LogFormat format) {
    if (read == null || (read.capture().census.entries() == 0 && !read.format().equals(format))) {
      EngineLogs engine =
          KnownLogs.ENGINES.stream()
              .filter(each -> each.formats().contains(format))
              .findFirst()
              .orElseThrow();

      read =
          new Read(
              engine,
              format,
              new Capture(engine.syntax(), engine, options),
              remedyForMistake(engine, head).orElse(engine.howToLog()));
    } else if (!read.format().equals(format)) {
      throw new BadInputException(
          "%s is %s, and the files before it are %s; name files of one format"
              .formatted(file, format.title(), read.format().title()));
    }
    return read;
  }

  private static Optional<String> remedyForMistake(EngineLogs engine, String head) {
    return engine.mistakes().stream()
        .filter(mistake -> mistake.sign().matcher(head).find())
        .map(EngineLogs.Mistake::remedy)
        .findFirst();
  }

  private static BadInputException noLog(String problem) {
    return new BadInputException(
        KnownLogs.ENGINES.stream()
            .map(EngineLogs::howToLog)
            .collect(
                joining(
                    System.lineSeparator() + "  ",
                    problem + ". To get a log of every statement:" + System.lineSeparator() + "  ",
                    "")));
  }

  private InputStream counted(InputStream file) {
    return new ProxyInputStream(file) {
      @Override
      protected void afterRead(int count) {
        bytesRead += Math.max(0, count);
        progress.accept((double) bytesRead / Math.max(bytesInAll, bytesRead + 1));
      }
    };
  }
}
