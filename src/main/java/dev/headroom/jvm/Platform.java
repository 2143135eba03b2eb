package dev.headroom.jvm;

import java.io.File;

/** The system that this process runs on. */
public final class Platform {
  public static final boolean WINDOWS = File.separatorChar == '\\';

  private Platform() {}
}
