package dev.headroom.probe;

import dev.headroom.result.Probe;

/** A directory on one host, here or behind an agent. Its methods throw {@link ProbeException}. */
public interface Volume extends AutoCloseable {
  /** Checks that fio is there, and that the directory has room for so much. Changes nothing. */
  void inspect(String directory, long neededBytes);

  /** Makes the test file, which is yet to be filled. */
  Probe.Host create(String directory, long sizeBytes, Runnable whileWaiting);

  /** Returns at once, so that many hosts can start together. */
  void start(FioJob pass);

  /** {@code whileWaiting} is called now and then, and may throw to give up. */
  Sample await(Runnable whileWaiting);

  /** Ends any pass, and removes the test file. */
  @Override
  void close();
}
