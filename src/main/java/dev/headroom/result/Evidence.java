package dev.headroom.result;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.Bottleneck.Cause;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures behind a {@link Bottleneck}, in words, so that a reader can disagree with it. */
final class Evidence {
  private static final double WORTH_NAMING = 0.05;

  private Evidence() {}

  static List<String> of(Measurement step, Cause cause) {
    return Stream.of(
            step instanceof Step window && window.failedOutright()
                ? Optional.ofNullable(window.reason())
                : Optional.<String>empty(),
            Optional.of(sessions(step)),
            step.server().flatMap(server -> io(server, cause)),
            Optional.of(processors(step)),
            pool(step))
        .flatMap(Optional::stream)
        .toList();
  }

  private static String sessions(Measurement step) {
    Telemetry.Server server = step.server().orElse(null);
    if (server == null || server.sessions() == null) {
      return "the server did not show what its sessions waited for";
    }
    if (server.waits().isEmpty()) {
      return "the server's sessions were idle";
    }
    return "busy sessions: "
        + server.busyShares().entrySet().stream()
            .filter(share -> share.getValue() >= WORTH_NAMING)
            .map(share -> Figures.wholePercent(share.getValue()) + " " + share.getKey().title())
            .collect(joining(", "))
        + " (most often "
        + server.waits().get(0).event()
        + ")";
  }

  private static Optional<String> io(Telemetry.Server server, Cause cause) {
    return switch (cause) {
      case DATA_WRITES -> flow(server.dataWrites(), "data writes");
      case LOG_WRITES -> flow(server.logWrites(), "log writes");
      default ->
          flow(server.dataReads(), "data reads")
              .map(
                  reads ->
                      reads
                          + (server.cacheHitRate() == null
                              ? ""
                              : ", with a cache hit rate of "
                                  + Figures.percent(server.cacheHitRate())));
    };
  }

  private static Optional<String> flow(Telemetry.@Nullable Flow flow, String name) {
    return flow == null || flow.perSecond() == null
        ? Optional.empty()
        : Optional.of(
            Figures.number(flow.perSecond())
                + " "
                + name
                + " a second"
                + (flow.meanMs() == null
                    ? ""
                    : " at "
                        + (flow.meanMs() < 0.01 ? "under 0.01 ms" : Figures.millis(flow.meanMs()))
                        + " each"));
  }

  private static String processors(Measurement step) {
    String generator =
        (step.audit().agents() == null ? "the generator" : "the busiest agent")
            + " used "
            + Figures.wholePercent(step.audit().generatorCpu())
            + " of its cores";
    return step.host()
        .map(
            host ->
                "the server's host was "
                    + Figures.wholePercent(host.cpu())
                    + " busy; "
                    + generator
                    + (host.shared() ? ", on the same host" : ""))
        .orElse("the server's CPU was not read; " + generator);
  }

  private static Optional<String> pool(Measurement step) {
    Audit audit = step.audit();
    return Optional.ofNullable(audit.connectionWaitShare())
        .map(
            share ->
                Figures.wholePercent(share)
                    + " of the response time was the wait for a connection"
                    + (audit.slowdown() == null
                        ? ""
                        : ", and the database took "
                            + Figures.number(audit.slowdown())
                            + " times as long as under a light load"));
  }
}
