package dev.headroom.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an agent listens. The host may be a name that stands for many. */
public record Address(String host, int port) {
  private static final int DEFAULT_PORT = 7878;

  private static final int MAX_PORT = 65_535;
  private static final Pattern FORM =
      Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");

  static Address parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()
        || text.strip().matches("\\d+")
        || (parts.group(3) != null && Integer.parseInt(parts.group(3)) > MAX_PORT)) {
      throw new BadValueException(
          "must be HOST:PORT, such as vm1:"
              + DEFAULT_PORT
              + " or [::1]:"
              + DEFAULT_PORT
              + ", not '"
              + text
              + "'");
    }
    return new Address(
        requireNonNullElse(parts.group(1), parts.group(2)),
        parts.group(3) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(3)));
  }

  /** With commas between. */
  static List<Address> parseAll(String text) {
    return Arrays.stream(text.split(",", -1)).map(Address::parse).toList();
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
