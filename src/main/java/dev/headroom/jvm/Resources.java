package dev.headroom.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The files in the jar. */
public final class Resources {
  private Resources() {}

  public static String text(Class<?> beside, String name) {
    return Uncheck.get(
        () -> IOUtils.toString(requireNonNull(beside.getResource(name), name), UTF_8));
  }
}
