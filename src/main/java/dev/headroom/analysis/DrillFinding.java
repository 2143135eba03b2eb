package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Drill;
import dev.headroom.result.Finding;
import dev.headroom.result.Run;
import dev.headroom.result.Verdict;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** What a reader of a drill must know beside its figures. */
public sealed interface DrillFinding extends Finding {
  /** With fewer commits in a second, the gaps between them blur an outage. */
  double FEWEST_TPS = 5;

  static List<Finding> of(BackendResult backend, Run run) {
    List<Finding> found = new ArrayList<>();
    for (Drill event : requireNonNull(run.drills())) {
      event.commandError().ifPresent(error -> found.add(new EventFailed(event.name(), error)));
    }
    backend.stepsOf(run.repeat()).stream()
        .findFirst()
        .ifPresent(
            before -> {
              if (before.verdict() == Verdict.OVER) {
                found.add(new OverBeforeEvents(String.valueOf(before.reason())));
              } else if (before.tps() < FEWEST_TPS) {
                found.add(new FewCommits(before.tps()));
              }
            });
    if (run.finished() && run.ledger() == null) {
      found.add(new NoLedger());
    }
    return found;
  }

  @Kind(code = "event-failed", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record EventFailed(String event, String error) implements DrillFinding {
    @Override
    public String message() {
      return "%s may not have happened, as %s".formatted(event, error);
    }
  }

  @Kind(code = "over-before-events", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record OverBeforeEvents(String reason) implements DrillFinding {
    @Override
    public String message() {
      return "the load was over the limit before the first event (%s), so no recovery can be judged; lower the load, or raise ramp.warmup"
          .formatted(reason);
    }
  }

  @Kind(code = "few-commits", severity = Severity.GRAVE)
  record FewCommits(double tps) implements DrillFinding {
    @Override
    public String message() {
      return "at only %s TPS, a short outage can go unseen and a long one can seem longer; raise the load"
          .formatted(Figures.number(tps));
    }
  }

  @Kind(code = "no-ledger", severity = Severity.CAUTION)
  record NoLedger() implements DrillFinding {
    @Override
    public String message() {
      return "lost commits were not counted; add custom.ledger";
    }
  }
}
