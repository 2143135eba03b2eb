package dev.headroom.config.section.custom;

import dev.headroom.config.model.custom.DumpFile;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.schema.WorkloadFile;
import dev.headroom.config.yaml.Node;
import dev.headroom.text.FileNames;
import dev.headroom.text.TextFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads SQL that is written in the workload, or in a file that it names. */
record SqlFiles(WorkloadFile workload) {
  private static final int MOST_MEGABYTES = 8;
  private static final String CLASS_PATH = "classpath:";
  private static final Predicate<String> IS_FILE =
      Pattern.compile("(?i)(?=.{1,1000}$)(?:.*\\.sql|[^\\s(]*[./\\\\][^\\s(]*)").asMatchPredicate();

  /** The environment is read for a file's name, and never pasted into SQL. */
  Sql sql(Node.Text text) {
    return IS_FILE.test(text.value().strip()) ? file(path(text)) : inline(text);
  }

  /** A part of a setup: SQL, a file of any size, or a folder of migrations. */
  List<Sql> setup(Node.Text text) {
    String written = text.value().strip();
    if (written.startsWith(CLASS_PATH)) {
      return ClassPathFiles.read(written.substring(CLASS_PATH.length()), SqlFiles::scripts);
    }
    boolean isPath =
        IS_FILE.test(written) || (written.matches("[\\w-]+") && Files.isDirectory(path(text)));
    return isPath ? scripts(List.of(path(text))) : List.of(inline(text));
  }

  /** The places are one file, or the folders of one name. */
  private static List<Sql> scripts(List<Path> places) {
    Path first = places.get(0);
    if (Files.isDirectory(first)) {
      return Migrations.upwards(Migrations.in(places).stream().map(SqlFiles::file).toList());
    }
    Optional<DumpFile> dump =
        first.getFileSystem().equals(FileSystems.getDefault())
            ? DumpFile.of(first)
            : Optional.empty();
    return List.of(
        dump.isPresent()
            ? new Sql("", String.valueOf(first.getFileName()), 1, dump.get())
            : file(first));
  }

  /** A script of pgbench is a file of any name, unless it has several lines. */
  Sql script(Node.Text text) {
    return text.value().contains("\n") ? inline(text) : file(path(text));
  }

  /** A block of lines starts under its |. */
  static Sql inline(Node.Text text) {
    int line = text.place().line();
    boolean isBlock = line > 0 && text.value().contains("\n");
    return new Sql(text.value(), text.place().source(), isBlock ? line + 1 : line);
  }

  private static Sql file(Path file) {
    String text =
        TextFile.read(file, MOST_MEGABYTES, "only a setup's own file in UTF-8 may be larger");
    return new Sql(text, String.valueOf(file.getFileName()), 1);
  }

  private Path path(Node.Text name) {
    return FileNames.resolve(workload.home, workload.environment.expand(name.value().strip()));
  }
}
