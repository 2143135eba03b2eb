package dev.headroom.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Which Headroom this is. */
public final class Release {
  /** Such as 1.2.0 for the commit with that tag, and 1.2.0+4f2a9c1 for any other. */
  public static final String VERSION = read();

  private Release() {}

  public static String describe() {
    return "Headroom " + VERSION;
  }

  /** {@code described} is what {@code git describe --dirty} says of the commit. */
  static String version(String number, String commit, String described) {
    if (described.equals("v" + number)) {
      return number;
    }
    return isCommit(commit)
        ? number + "+" + commit.substring(0, 7) + (described.endsWith("-dirty") ? ".edited" : "")
        : number + "+unknown";
  }

  private static boolean isCommit(String text) {
    return text.matches("\\p{XDigit}{7,}");
  }

  private static String read() {
    try (InputStream file = Release.class.getResourceAsStream("release.properties")) {
      Properties build = new Properties();
      build.load(file);
      String source = isCommit(build.getProperty("download.commit", "")) ? "download" : "clone";
      return version(
          build.getProperty("version", ""),
          build.getProperty(source + ".commit", ""),
          build.getProperty(source + ".described", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
