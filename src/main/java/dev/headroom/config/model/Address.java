package dev.headroom.config.model;

import com.google.common.net.HostAndPort;
import dev.headroom.text.BadValueException;

/** Where an agent listens. The host may be a name that stands for many. */
public record Address(String host, int port) {
  private static final int DEFAULT_PORT = 7878;

  public static Address parse(String text) {
    try {
      HostAndPort parts = HostAndPort.fromString(text.strip()).requireBracketsForIPv6();
      // The library takes any host. A bare number was meant as a port.
      if (parts.getHost().matches("[\\w.:-]+") && !text.strip().matches("\\d+")) {
        return new Address(parts.getHost(), parts.getPortOrDefault(DEFAULT_PORT));
      }
    } catch (IllegalArgumentException e) {
      // The message below says what is wanted.
    }
    throw new BadValueException(
        "must be HOST:PORT, such as vm1:7878 or [::1]:7878, not '" + text + "'");
  }

  @Override
  public String toString() {
    return HostAndPort.fromParts(host, port).toString();
  }
}
