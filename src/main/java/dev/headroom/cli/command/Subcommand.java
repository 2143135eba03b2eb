package dev.headroom.cli.command;

import dev.headroom.report.Document;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.ParentCommand;

/** A command under {@code headroom}. Its call gives the exit code. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand Headroom headroom;

  /** Prints the answer of a command that measured, and where its files are. */
  final void showSaved(String answer, Path folder) {
    headroom.progress.note("");
    headroom.answer("%sSaved in %s; open %s there.".formatted(answer, folder, Document.HTML_FILE));
  }
}
