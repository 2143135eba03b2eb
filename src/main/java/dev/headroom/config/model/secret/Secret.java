package dev.headroom.config.model.secret;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.headroom.text.Digest;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Text that prints, and is saved, as only those parts of it that are known not to be private. */
public final class Secret {
  public static final String MASK = "***";

  /** Enough to notice a change, and too few to confirm a guess at a real key. */
  private static final int CHECKSUM_DIGITS = 4;

  private static final Pattern WITH_CHECKSUM = Pattern.compile("(?s).* \\(checksum (\\w+)\\)");

  private final String text;
  private final String shown;

  private Secret(String text, String shown) {
    this.text = text;
    this.shown = shown;
  }

  public static Secret of(String text) {
    return new Secret(text, MASK);
  }

  /** Text that could have been private, and is known not to be. */
  public static Secret harmless(String text) {
    return new Secret(text, text);
  }

  public static Secret shownAs(String text, String shown) {
    return new Secret(text, shown);
  }

  /** A saved setting needs a checksum, or two runs with different values would look alike. */
  public static Secret withChecksum(String text, String shown) {
    return new Secret(text, shown + " (checksum " + checksum(text) + ")");
  }

  /**
   * The form in which to compare these saved values: as they are, or all by checksum if any has
   * one. A private value that one run saved in clear may be the same as another's.
   */
  public static UnaryOperator<String> comparable(Stream<String> saved) {
    return saved.anyMatch(WITH_CHECKSUM.asMatchPredicate()) ? Secret::byChecksum : value -> value;
  }

  private static String byChecksum(String saved) {
    Matcher hidden = WITH_CHECKSUM.matcher(saved);
    return "checksum " + (hidden.matches() ? hidden.group(1) : checksum(saved));
  }

  private static String checksum(String text) {
    return StringUtils.right(Digest.of(Stream.of(text)), CHECKSUM_DIGITS);
  }

  /** For a driver or a server, and never for a message or a file. */
  public String reveal() {
    return text;
  }

  public boolean hidesAnything() {
    return !text.equals(shown);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Secret secret && text.equals(secret.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @JsonValue
  @Override
  public String toString() {
    return shown;
  }
}
