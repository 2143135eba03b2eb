package dev.headroom.importer.traffic;

import static dev.headroom.statementlog.engine.KnownLogs.ENGINES;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.LogFormat;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.collector.LogLayout;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Digest;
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
public final class LogFiles {
  /** The log that a server wrote. {@code remedy} is what to set, should it have no statement. */
  public record Read(EngineLogs engine, LogFormat format, LogCapture capture, String remedy) {}

  private final ImportOptions options;
  private final List<String> triggers;
  private final DoubleConsumer progress;
  private final Map<String, Path> byStart = new HashMap<>();
  private @Nullable Read read;
  private long bytesRead;
  private long bytesInAll;

  private LogFiles(ImportOptions options, List<String> triggers, DoubleConsumer progress) {
    this.triggers = triggers;
    this.options = options;
    this.progress = progress;
  }

  /** {@code triggers} are the bodies of those whose statements the log has, as far as known. */
  public static Read read(
      List<Path> files, ImportOptions options, List<String> triggers, DoubleConsumer progress) {
    LogFiles all = new LogFiles(options, triggers, progress);
    all.bytesInAll = files.stream().mapToLong(file -> file.toFile().length()).sum();
    files.forEach(all::read);
    if (all.read == null) {
      throw noLog(files.get(0) + " is empty");
    }
    all.read.capture().end();
    return all.read;
  }

  private void read(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder; name the log files in it");
    } else if (!Files.exists(file)) {
      throw new BadInputException(file + " does not exist; check its name");
    } else if (!Files.isReadable(file)) {
      throw new BadInputException(
          file + " cannot be read by this account; copy it, or ask for the right");
    }
    try (LogText text = LogText.open(counted(new FileInputStream(file.toFile())))) {
      String head = text.head();
      if (!head.isBlank()) {
        LogLayout layout = recognise(file, head);
        Read found = start(file, head, layout.format());
        try (BackgroundSink sink = new BackgroundSink(found.capture())) {
          layout.read(text, sink);
        }
        found.capture().endFile(file);
        found.capture().counts().omit(Omission.TOO_LONG, text.tooLong());
      }
    } catch (IOException | UncheckedIOException e) {
      String why = requireNonNullElse(Throwables.getRootCause(e).getMessage(), "it ends too soon");
      throw new BadInputException(
          "cannot read " + file + ": " + why + (why.contains("; ") ? "" : "; copy it again"));
    }
  }

  /** Two files with the same statements would double the rate. */
  private LogLayout recognise(Path file, String head) throws IOException {
    Path same = byStart.put(Digest.whole(head), file);
    if (same != null) {
      throw new BadInputException(
          file + " has the same text as " + same + "; name only one of them");
    }
    List<LogFormat> formats = ENGINES.stream().flatMap(each -> each.formats().stream()).toList();
    Optional<LogLayout> layout = LogLayout.of(head, formats);
    if (layout.isPresent()) {
      return layout.get();
    }
    throw ENGINES.stream()
        .flatMap(engine -> engine.mistake().apply(head).stream())
        .findFirst()
        .or(() -> StatisticsExport.mistake(head))
        .map(remedy -> new BadInputException("cannot read " + file + ". " + remedy))
        .orElse(noLog(file + " is not a statement log that Headroom knows, plain or gzipped"));
  }

  private Read start(Path file, String head, LogFormat format) {
    if (read == null || (read.capture().counts().entries() == 0 && !read.format().equals(format))) {
      EngineLogs engine =
          ENGINES.stream().filter(each -> each.formats().contains(format)).findAny().orElseThrow();
      String remedy = engine.mistake().apply(head).orElse(engine.howToLog());
      read = new Read(engine, format, new LogCapture(engine, options, triggers), remedy);
    } else if (!read.format().equals(format)) {
      throw new BadInputException(
          "%s is %s, and the files before it are %s; name files of one format"
              .formatted(file, format.title(), read.format().title()));
    }
    return read;
  }

  private static BadInputException noLog(String problem) {
    String indent = System.lineSeparator() + "  ";
    String ways = String.join(indent, Lists.transform(ENGINES, EngineLogs::howToLog));
    return new BadInputException(problem + ". To get a log of every statement:" + indent + ways);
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
