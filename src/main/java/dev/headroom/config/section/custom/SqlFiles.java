package dev.headroom.config.section.custom;

import dev.headroom.config.model.custom.DumpFile;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.schema.WorkloadFile;
import dev.headroom.config.yaml.Node;
import dev.headroom.text.FileNames;
import dev.headroom.text.TextFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads SQL that is written in the workload, or in a file that it names. */
record SqlFiles(WorkloadFile workload) {
  private static final int MOST_MEGABYTES = 8;
  private static final Predicate<String> IS_FILE =
      Pattern.compile("(?i)(?=.{1,1000}$)(?:.*\\.sql|[^\\s(]*[./\\\\][^\\s(]*)").asMatchPredicate();

  /** The environment is read for a file's name, and never pasted into SQL. */
  Sql sql(Node.Text text) {
    return IS_FILE.test(text.value().strip()) ? file(text) : inline(text);
  }

  /** A setup, whose file may have any size. */
  Sql dump(Node.Text text) {
    Optional<DumpFile> dump =
        IS_FILE.test(text.value().strip()) ? DumpFile.of(path(text)) : Optional.empty();
    return dump.isPresent()
        ? new Sql("", String.valueOf(path(text).getFileName()), 1, dump.get())
        : sql(text);
  }

  /** A script of pgbench is a file of any name, unless it has several lines. */
  Sql script(Node.Text text) {
    return text.value().contains("\n") ? inline(text) : file(text);
  }

  /** A block of lines starts under its |. */
  static Sql inline(Node.Text text) {
    int line = text.place().line();
    boolean isBlock = line > 0 && text.value().contains("\n");
    return new Sql(text.value(), text.place().source(), isBlock ? line + 1 : line);
  }

  private Sql file(Node.Text name) {
    Path file = path(name);
    String text = TextFile.read(file, MOST_MEGABYTES, "only a setup in UTF-8 may be larger");
    return new Sql(text, String.valueOf(file.getFileName()), 1);
  }

  private Path path(Node.Text name) {
    return FileNames.resolve(workload.home, workload.environment.expand(name.value().strip()));
  }
}
