package dev.headroom.study;

import dev.headroom.fleet.Generator;
import dev.headroom.fleet.Job;
import dev.headroom.measure.Feed;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRunner;
import dev.headroom.plan.Plan;
import dev.headroom.plan.Ramp;
import dev.headroom.report.RehearsalReport;
import dev.headroom.result.Step;
import dev.headroom.stats.Interval;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The {@code rehearse} command: how many users the rig carries when no database holds it back. */
public final class Rehearsal implements StepObserver {
  private static final int DOUBLINGS = 3;
  private static final int MOST_BY_DEFAULT = 1_000_000;
  private static final Duration WARMUP = Duration.ofSeconds(3);

  private final Plan plan;
  private final Mix mix;
  private final Progress progress;
  private final Cancellation cancellation;
  private final List<Step> steps = new ArrayList<>();

  public Rehearsal(Plan plan, Mix mix, Progress progress, Cancellation cancellation) {
    this.plan = plan;
    this.mix = mix;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  /** Twice the top of the ramp, so that the rig is never near its own limit in a run. */
  public static int usualTarget(Plan plan) {
    int top = plan.ramp().to();
    return top == Ramp.MAX_USERS ? MOST_BY_DEFAULT : Math.min(2 * top, plan.workload().maxUsers());
  }

  /**
   * Doubles the users up to the target, and stops at the first step that the rig does not carry.
   */
  public RehearsalReport run(Generator generator, int target, Duration measure) {
    Feed feed =
        new Feed(
            generator.start(
                Job.of(plan, plan.backends().get(0)).rehearsed(),
                plan.seed(),
                cancellation::throwIfRequested),
            mix.types().size(),
            0,
            this);
    StepRunner runner =
        new StepRunner(
            feed,
            mix,
            new Ramp.Span(WARMUP, WARMUP),
            new Ramp.Span(measure, measure),
            plan.cutoff(),
            false,
            1);
    RehearsalReport report = new RehearsalReport(List.of(), target, plan.cutoff().limitMs());
    try {
      for (int users :
          IntStream.rangeClosed(0, DOUBLINGS)
              .map(n -> Math.max(1, target >> (DOUBLINGS - n)))
              .distinct()
              .toArray()) {
        steps.add(runner.run(users, WARMUP.plus(measure), List.of()));
        report = new RehearsalReport(List.copyOf(steps), target, plan.cutoff().limitMs());
        if (report.carried() < users) {
          break;
        }
      }
    } finally {
      feed.stop();
    }
    return report;
  }

  @Override
  public void closed(Interval interval, Position position) {
    progress.stepping(steps.size() + 1, position);
  }

  @Override
  public void waiting() {
    cancellation.throwIfRequested();
  }
}
