package dev.headroom.telemetry;

import dev.headroom.plan.Backend;
import dev.headroom.plan.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oshi.SystemInfo;

/**
 * Tells whether a backend's server runs on this machine, so that this machine's figures are its.
 */
public final class LocalServer {
  private static final Pattern HOST = Pattern.compile("//(?:[^/;?]*@)?(\\[[^]]*]|[^/:;,?\\\\]*)");

  private LocalServer() {}

  /** A local address is not enough, since it may be the near end of a tunnel. */
  public static boolean serves(Backend backend) {
    try {
      return backend.engine() != Engine.OTHER
          && isOwnAddress(hostOf(backend.url()))
          && new SystemInfo()
              .getOperatingSystem().getProcesses().stream()
                  .anyMatch(
                      process ->
                          process
                              .getName()
                              .matches("(?i)(" + processOf(backend.engine()) + ")(\\.exe)?"));
    } catch (IOException | RuntimeException | LinkageError e) {
      return false;
    }
  }

  /** Whether the URL leads each machine that uses it to itself. */
  public static boolean isLoopback(Backend backend) {
    return hostOf(backend.url()).matches("(?i)localhost|127\\.[\\d.]+|\\[::1]");
  }

  private static String processOf(Engine engine) {
    return switch (engine) {
      case POSTGRESQL -> "postgres|postmaster";
      case SQL_SERVER -> "sqlservr";
      case MARIADB -> "mariadbd|mysqld";
      case H2, OTHER -> "h2";
    };
  }

  /** Empty where the URL names none, or names it in a way of its driver's own. */
  static String hostOf(String url) {
    Matcher host = HOST.matcher(url);
    return host.find() ? host.group(1) : "";
  }

  private static boolean isOwnAddress(String host) throws IOException {
    return !host.isEmpty()
        && Arrays.stream(InetAddress.getAllByName(host)).allMatch(LocalServer::isOwn);
  }

  /** Whether the address is one of this machine's. */
  public static boolean isOwn(InetAddress address) {
    try {
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (SocketException e) {
      return false;
    }
  }
}
