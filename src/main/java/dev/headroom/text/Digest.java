package dev.headroom.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.stream.Stream;

/** A short name for long text. Loaded databases hold these, so the method must never change. */
public final class Digest {
  private static final int BYTES = 6;

  private Digest() {}

  public static String of(Stream<String> parts) {
    Hasher sha = Hashing.sha256().newHasher();
    parts.forEachOrdered(part -> sha.putString(part, UTF_8).putByte((byte) '\n'));
    return "sha256:" + sha.hash().toString().substring(0, 2 * BYTES);
  }

  /** All 64 digits of a text's SHA-256. */
  public static String whole(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
