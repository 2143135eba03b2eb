package dev.headroom.workload.custom;

import com.google.common.base.Verify;
import com.google.common.math.Stats;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.PlanReader;
import dev.headroom.db.Database;
import dev.headroom.random.Rng;
import dev.headroom.stats.StatementLog;
import dev.headroom.stats.Totals;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Script;
import dev.headroom.workload.Session;
import dev.headroom.workload.Sessions;
import dev.headroom.workload.Submission;
import dev.headroom.workload.custom.interpreter.CustomScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/** What timing each statement costs. `bench/run statements` runs it. */
public final class TimingBenchmark {
  private static final int ROUNDS = 3;
  private static final int PAIRS = 200;
  private static final long SLICE_NANOS = 50_000_000;

  private TimingBenchmark() {}

  /** The argument is a workload file. Short slices take turns, so that both meet the same noise. */
  public static void main(String[] args) {
    Plan plan = PlanReader.read(Path.of(args[0]), List.of(), System.getenv());
    Database database = new Database(plan.backends().get(0));
    CustomWorkload workload = new CustomWorkload((CustomPlan) plan.workload(), plan.seed());
    AtomicBoolean timed = new AtomicBoolean();
    Script script =
        new CustomScript(
            workload.plan(),
            workload.keys(),
            workload.seed(),
            database.dialect(),
            () -> timed.get() ? System.nanoTime() : 0);
    try (Sessions sessions = new Sessions(database, script, () -> {})) {
      Submission submission = new Submission(0, 0, 1, Rng.of(1, "benchmark", 0), false);
      for (int round = 0; round <= ROUNDS; round++) {
        double[] ratios = new double[PAIRS];
        double rate = 0;
        for (int pair = 0; pair < PAIRS; pair++) {
          double[] perSecond = new double[2];
          for (int turn = 0; turn < 2; turn++) {
            timed.set((pair + turn) % 2 == 0);
            perSecond[timed.get() ? 0 : 1] = slice(sessions.all().get(0), submission, timed.get());
          }
          ratios[pair] = Math.log(perSecond[0] / perSecond[1]);
          rate += perSecond[0] / PAIRS;
        }
        Stats all = Stats.of(ratios);
        System.out.printf(
            Locale.ROOT,
            "%s: %.0f TPS timed, %.3f times that untimed, within %.3f%n",
            round == 0 ? "Warm-up" : "Round " + round,
            rate,
            Math.exp(all.mean()),
            2 * all.sampleStandardDeviation() / Math.sqrt(PAIRS));
      }
    }
  }

  /** Its histograms are made and added up as those of a whole second are. */
  private static double slice(Session session, Submission submission, boolean timed) {
    Totals second = new Totals(1);
    long start = System.nanoTime();
    int done = 0;
    for (; System.nanoTime() - start < SLICE_NANOS; done++) {
      Reply reply = session.execute(submission);
      Verify.verify(reply.failure() == null, "%s", reply);
      second.statements(0).record(timed ? reply.statements() : StatementLog.NONE);
    }
    new Totals(1).add(second);
    return done * 1e9 / (System.nanoTime() - start);
  }
}
