package dev.headroom.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;

/** Which Headroom this is. */
public final class Release {
  /** Such as 1.2.0 for the commit with that tag, and 1.2.0+4f2a9c1 for any other. */
  public static final String VERSION = version(build());

  private Release() {}

  static String version(Properties build) {
    String version = build.getProperty("version", "");
    String commit = build.getProperty("commit", "");
    if (!commit.matches("\\p{XDigit}+")) {
      return version + "+unknown";
    }
    if (Boolean.parseBoolean(build.getProperty("edited"))) {
      return version + "+" + commit + ".edited";
    }
    boolean released = List.of(build.getProperty("tags", "").split("[, ]")).contains("v" + version);
    return released ? version : version + "+" + commit;
  }

  private static Properties build() {
    try (InputStream file = Release.class.getResourceAsStream("release.properties")) {
      Properties build = new Properties();
      build.load(file);
      return build;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
