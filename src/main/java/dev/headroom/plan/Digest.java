package dev.headroom.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** A short name for long text. Loaded databases hold these, so the method must never change. */
final class Digest {
  private static final int BYTES = 6;

  private Digest() {}

  static String of(Stream<String> parts) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      parts.forEachOrdered(part -> sha.update((part + "\n").getBytes(UTF_8)));
      return "sha256:" + HexFormat.of().formatHex(sha.digest(), 0, BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
