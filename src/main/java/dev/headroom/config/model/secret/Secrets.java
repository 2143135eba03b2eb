package dev.headroom.config.model.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Masks secrets in text that Headroom did not write, such as a driver's or a command's. */
public final class Secrets {
  /** A shorter secret inside a word is there by chance, and masking it would give it away. */
  private static final int SHORTEST_INSIDE_A_WORD = 4;

  private Secrets() {}

  /** All at once and the longest first, since one may be part of another. */
  public static String mask(String text, Stream<Secret> secrets) {
    List<Secret> hidden =
        secrets
            .filter(secret -> secret.hidesAnything() && !secret.reveal().isEmpty())
            .distinct()
            .sorted(Comparator.comparingInt(secret -> -secret.reveal().length()))
            .toList();
    if (hidden.isEmpty()) {
      return text;
    }
    // A server folds the case of what it takes for a name.
    return Pattern.compile(hidden.stream().map(Secrets::group).collect(joining("|", "(?iu)", "")))
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(hidden.get(whichGroup(match)).toString()));
  }

  private static int whichGroup(MatchResult match) {
    return IntStream.range(0, match.groupCount())
        .filter(index -> match.group(index + 1) != null)
        .findFirst()
        .orElseThrow();
  }

  private static String group(Secret secret) {
    String text = secret.reveal();
    String group = text.codePoints().mapToObj(Secrets::spellings).collect(joining("", "(", ")"));
    return text.length() < SHORTEST_INSIDE_A_WORD
        ? "(?<!\\p{Alnum})" + group + "(?!\\p{Alnum})"
        : group;
  }

  /**
   * A pattern for one character: as it is, percent-encoded, or escaped for SQL, JSON or a shell.
   */
  private static String spellings(int character) {
    String plain = Character.toString(character);
    String encoded = HexFormat.of().withPrefix("%(?:25)?").formatHex(plain.getBytes(UTF_8));
    String quoted = Pattern.quote(plain);
    return "(?:"
        + encoded
        + "|"
        + switch (plain) {
          case " " -> "\\+|\\\\? ";
          case "'" -> "'\\\\''|''|\\\\?'";
          case "\"", "}" -> quoted + quoted + "|\\\\?" + quoted;
          default -> Character.isLetterOrDigit(character) ? quoted : "\\\\?" + quoted;
        }
        + ")";
  }
}
