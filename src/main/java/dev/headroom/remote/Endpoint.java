package dev.headroom.remote;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Address;
import dev.headroom.telemetry.LocalServer;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * One agent's socket.
 *
 * @param given as the user wrote it, which may stand for others too
 */
record Endpoint(String name, Address given, InetSocketAddress socket) {

  /** Gives each socket once, however often it is named. */
  static List<Endpoint> resolve(List<Address> addresses) {
    Map<InetSocketAddress, Endpoint> endpoints = new LinkedHashMap<>();
    addresses.stream()
        .flatMap(address -> resolve(address).stream())
        .forEach(endpoint -> endpoints.putIfAbsent(endpoint.socket(), endpoint));
    return List.copyOf(endpoints.values());
  }

  /** A name's addresses of one family only, or a host with both would count twice. */
  static List<Endpoint> resolve(Address address) {
    try {
      InetAddress[] all = InetAddress.getAllByName(address.host());
      List<InetAddress> hosts =
          Arrays.stream(all)
              .filter(host -> host.getAddress().length == all[0].getAddress().length)
              .distinct()
              .sorted(Comparator.comparing(InetAddress::getAddress, Arrays::compareUnsigned))
              .toList();
      List<Endpoint> endpoints = new ArrayList<>();
      for (InetAddress host : hosts) {
        Address name =
            hosts.size() == 1 ? address : new Address(host.getHostAddress(), address.port());
        endpoints.add(
            new Endpoint(name.toString(), address, new InetSocketAddress(host, address.port())));
      }
      return endpoints;
    } catch (UnknownHostException e) {
      throw new AgentException(
          "agent %s: there is no host named %s; check the name, and that its agents are up"
              .formatted(address, address.host()));
    }
  }

  boolean goesBy(Address address) {
    return given.equals(address) || name.equals(address.toString());
  }

  boolean isHere() {
    return LocalServer.isOwn(socket.getAddress());
  }

  ManagedChannel connect(AgentKey key) {
    return NettyChannelBuilder.forAddress(socket, key.forConsole())
        .overrideAuthority(key.expectedOf(given))
        .disableRetry()
        .build();
  }

  /** Why a call failed, and what to do about it. */
  static String explain(Throwable error) {
    Status status = Status.fromThrowable(error);
    if (status.getCode() == Status.Code.FAILED_PRECONDITION
        || status.getCode() == Status.Code.ABORTED) {
      return String.valueOf(status.getDescription());
    }
    // Netty leaves some errors without a message, and starts others with the name of its own call.
    String innermost =
        requireNonNullElse(ExceptionUtils.getRootCause(error).getMessage(), "no connection")
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
    if (ExceptionUtils.indexOfType(error, SSLException.class) >= 0
        || ExceptionUtils.indexOfType(error, CertificateException.class) >= 0) {
      return "it and this console do not trust each other (%s); give both the same key file, or certificates from one authority that name their hosts"
          .formatted(innermost);
    }
    return "it cannot be reached (%s); check that `headroom agent` listens there, with the same key"
        .formatted(innermost);
  }
}
