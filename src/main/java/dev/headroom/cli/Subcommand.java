package dev.headroom.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.ParentCommand;

/** A command under {@code headroom}. Its call gives the exit code. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand Headroom headroom;
}
