package dev.headroom.cli.io;

/** How this process was started, for the commands that Headroom suggests. */
public final class Invocation {
  private Invocation() {}

  /** A command line to paste. The launcher passes the name that it was called by. */
  public static String of(String arguments) {
    String launcher = System.getProperty("headroom.launcher");
    String program =
        launcher == null
            ? "java -jar " + quoted(System.getProperty("java.class.path"))
            : quoted(launcher);
    return program + " " + arguments;
  }

  /** Double quotes are those that the shells of Unix and Windows share. */
  private static String quoted(String path) {
    return path.contains(" ") ? '"' + path + '"' : path;
  }
}
