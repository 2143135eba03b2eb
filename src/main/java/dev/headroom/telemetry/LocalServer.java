package dev.headroom.telemetry;

import dev.headroom.config.model.Backend;
import dev.headroom.db.engine.Engines;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;
import oshi.software.os.OperatingSystem;

/** Whether a backend's server runs on this machine, so that this host's figures apply. */
public final class LocalServer {
  private static final Pattern HOST = Pattern.compile("//(?:[^/;?]*@)?(\\[[^]]*]|[^/:;,?\\\\]*)");

  private LocalServer() {}

  /** A local address is not enough, since it may be the near end of a tunnel. */
  public static boolean serves(Backend backend) {
    try {
      List<String> names = Engines.of(backend).processNames();

      return !names.isEmpty()
          && isOwnAddress(hostOf(backend.url().reveal()))
          && new SystemInfo()
              .getOperatingSystem().getProcesses().stream()
                  .map(LocalServer::nameOf)
                  .anyMatch(names::contains);
    } catch (IOException | RuntimeException | LinkageError e) {
      return false;
    }
  }

  /**
   * The server's folder, if it is one of this machine's. A server in a container has the same path
   * for another folder, but not the same process ids or host name.
   *
   * @param told null if the account may not see it. The process then works in that folder
   * @param host null for a server that is known by its process
   */
  static Optional<String> home(
      Backend backend, @Nullable String told, int process, @Nullable String host) {
    if (!serves(backend)) {
      return Optional.empty();
    }
    OperatingSystem system = new SystemInfo().getOperatingSystem();
    if (host != null) {
      String here = system.getNetworkParams().getHostName();
      return Optional.ofNullable(told)
          .filter(any -> host.split("\\.", 2)[0].equalsIgnoreCase(here));
    }
    return Optional.ofNullable(system.getProcess(process))
        .filter(found -> Engines.of(backend).processNames().contains(nameOf(found)))
        .map(found -> told != null ? told : found.getCurrentWorkingDirectory())
        .filter(folder -> !folder.isEmpty() && new File(folder).exists());
  }

  private static String nameOf(OSProcess process) {
    return process.getName().toLowerCase(Locale.ROOT).replace(".exe", "");
  }

  /** Whether the URL leads each machine that uses it to itself. */
  public static boolean isLoopback(Backend backend) {
    return hostOf(backend.url().reveal()).matches("(?i)localhost|127\\.[\\d.]+|\\[::1]");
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
