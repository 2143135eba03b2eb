package dev.headroom.cli.io;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** The commands that Headroom suggests, in the form in which this process was started. */
public final class Invocation {
  private Invocation() {}

  /** A line to paste into a shell. The launcher passes the name that it was called by. */
  public static String of(Object... arguments) {
    String launcher = System.getProperty("headroom.launcher");
    Stream<String> program =
        launcher != null
            ? Stream.of(launcher)
            : Stream.of("java", "-jar", System.getProperty("java.class.path"));
    return Stream.concat(program, Stream.of(arguments).map(String::valueOf))
        .map(Invocation::quoted)
        .collect(joining(" "));
  }

  private static String quoted(String word) {
    if (SystemUtils.IS_OS_WINDOWS) {
      return word.matches("[\\w./:\\\\-]+") ? word : '"' + word.replace("\"", "\"\"") + '"';
    }
    return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
