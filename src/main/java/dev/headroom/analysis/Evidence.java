package dev.headroom.analysis;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Bottleneck.Cause;
import dev.headroom.result.Audit;
import dev.headroom.result.Measurement;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The figures behind a {@link Bottleneck}, in words, so that a reader can disagree with it. */
final class Evidence {
  private static final double WORTH_NAMING = 0.05;

  private Evidence() {}

  static List<String> of(Measurement step, Cause cause) {
    List<String> evidence = new ArrayList<>();
    if (step instanceof Step window
        && (window.overBy() == Step.OverBy.ERRORS || window.lagging())) {
      Optional.ofNullable(window.reason()).ifPresent(evidence::add);
    }
    evidence.add(sessions(step));
    step.server().flatMap(server -> io(server, cause)).ifPresent(evidence::add);
    evidence.add(processors(step));
    pool(step.audit()).ifPresent(evidence::add);
    return evidence;
  }

  private static String sessions(Measurement step) {
    Telemetry.Server server = step.server().orElse(null);
    if (server == null || server.sessions() == null) {
      return "the server did not show what its sessions waited for";
    }
    if (server.waits().isEmpty()) {
      return "the server's sessions were idle";
    }
    return "busy sessions: %s (most often %s)"
        .formatted(
            server.busyShares().entrySet().stream()
                .filter(share -> share.getValue() >= WORTH_NAMING)
                .map(share -> Figures.wholePercent(share.getValue()) + " " + share.getKey().title())
                .collect(joining(", ")),
            server.waits().get(0).event());
  }

  private static Optional<String> io(Telemetry.Server server, Cause cause) {
    Cause shown = cause.isStorage() ? cause : Cause.DATA_READS;
    Double hits = shown == Cause.DATA_READS ? server.cacheHitRate() : null;
    String cache = hits == null ? "" : ", with a cache hit rate of " + Figures.percent(hits);
    return shown.flow(server).flatMap(flow -> flow(flow, shown.title())).map(text -> text + cache);
  }

  private static Optional<String> flow(Telemetry.Flow flow, String name) {
    if (flow.perSecond() == null) {
      return Optional.empty();
    }
    Double ms = flow.meanMs();
    String each =
        ms == null ? "" : " at " + (ms < 0.01 ? "under 0.01 ms" : Figures.millis(ms)) + " each";
    return Optional.of(Figures.number(flow.perSecond()) + " " + name + " per second" + each);
  }

  private static String processors(Measurement step) {
    String generator =
        (step.audit().agents() == null ? "the generator" : "the busiest agent")
            + " used "
            + Figures.wholePercent(step.audit().generatorCpu())
            + " of its cores";
    Telemetry.Host host = step.host().orElse(null);
    return host == null
        ? "the server's CPU was not read; " + generator
        : "the server's host was %s busy; %s".formatted(Figures.wholePercent(host.cpu()), generator)
            + (host.shared() ? ", on the same host" : "");
  }

  private static Optional<String> pool(Audit audit) {
    String slowdown =
        audit.slowdown() == null
            ? ""
            : ", and the database took %s times as long as under a light load"
                .formatted(Figures.number(audit.slowdown()));
    return Optional.ofNullable(audit.connectionWaitShare())
        .map(Figures::wholePercent)
        .map(share -> share + " of the response time was the wait for a connection" + slowdown);
  }
}
