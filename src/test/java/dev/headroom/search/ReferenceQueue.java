package dev.headroom.search;

import dev.headroom.search.KnownQueue.HotRow;
import dev.headroom.search.KnownQueue.Limit;
import dev.headroom.search.KnownQueue.Shape;
import dev.headroom.search.KnownQueue.Tuned;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.hipparchus.analysis.solvers.UnivariateSolverUtils;

/** Long runs of a queue at its cutoff, by a simulator that shares no code with the product. */
final class ReferenceQueue {
  private static final double[] KEYING = {18, 3, 2, 2, 2};
  private static final double[] THINK = {12, 12, 10, 5, 5};
  private static final double PAUSE = KnownQueue.PAUSE;
  private static final int LEAST_TRANSACTIONS = 300_000;

  private final KnownQueue queue;
  private final boolean closed;
  private final double seconds;

  // Drawing is half of the cost of a run, so all runs share these, and a long one uses them again.
  private final float[] works;
  private final float[] pauses;
  private final byte[] types;

  ReferenceQueue(KnownQueue queue) {
    this.queue = queue;
    this.closed = queue.by().hasUsers();
    // Rare events set the other limits, and take longer to count.
    boolean plain =
        queue.limit() == Limit.MEAN
            && queue.shape() != Shape.PARETO
            && queue.trouble() != Trouble.HOT_ROW;
    double each = (double) LEAST_TRANSACTIONS / queue.cutoff();
    double least = PAUSE * Math.max(Math.min(closed ? 25 : 250, 3 * each), plain ? each : 3 * each);
    if (queue.limit() == Limit.P99 || queue.shape() == Shape.PARETO) {
      // Their luck cannot be taken out, so the truth needs several times the hour of a hold.
      least = Math.max(least, 4 * 3600);
    }
    double period = queue.trouble().model(queue.seed(), 0, queue.servers()).period();
    this.seconds = period * Math.ceil(least / period);
    int draws =
        (int) (Math.min(seconds, Math.max(least, 3 * each * PAUSE)) / PAUSE * queue.cutoff());
    works = new float[draws];
    pauses = new float[draws];
    types = new byte[draws];
    SplittableRandom random = new SplittableRandom(queue.seed());
    for (int i = 0; i < draws; i++) {
      works[i] = (float) queue.shape().draw(random);
      // Every type is served alike, so it does not matter that think and keying are drawn apart.
      pauses[i] =
          (float)
              (closed
                  ? THINK[type(random)] * KnownQueue.exponential(random) + KEYING[type(random)]
                  : KnownQueue.exponential(random) * PAUSE);
      types[i] = (byte) type(random);
    }
  }

  /** To the mean service time at which the limit is met. */
  Tuned tune() {
    double saturating = queue.saturatingService();
    Map<Double, Tuned> tried = new HashMap<>();
    DoubleFunction<Tuned> run =
        load -> tried.computeIfAbsent(load, key -> measure(load * saturating, seconds));
    UnivariateFunction rough = load -> beyondTheLimit(measure(load * saturating, seconds / 12));
    UnivariateFunction exact = load -> beyondTheLimit(run.apply(load));
    double guess = new BrentSolver(2e-3).solve(50, rough, 0.01, 2, 0.9);
    double[] ends = UnivariateSolverUtils.bracket(exact, guess, 0.001, 2.1, 0.01, 2, 20);
    // Far from saturation, a little speed is worth many users.
    double load =
        new BrentSolver(queue.limit() == Limit.TIGHT ? 2e-4 : 5e-4)
            .solve(50, exact, ends[0], ends[1]);
    // No run is long enough to show that an open queue just past its capacity never settles.
    return run.apply(closed ? load : Math.min(load, 0.9995));
  }

  private double beyondTheLimit(Tuned run) {
    double response = queue.limit() == Limit.P99 ? run.p99() : run.mean();
    return Math.log(Math.max(run.shed() / 0.01, response / queue.limit().seconds));
  }

  private Tuned measure(double meanService, double length) {
    Trouble.Server server = queue.trouble().model(queue.seed(), 0, queue.servers()).sustained();
    Calendar users = new Calendar(queue.cutoff());
    new SplittableRandom(queue.seed())
        .doubles(closed ? queue.cutoff() : 1, 0, PAUSE)
        .forEach(users::add);
    double[] free = new double[queue.servers()];
    int[] byMillisecond = new int[100_000];
    double warmup = 8 * PAUSE;
    double sum = 0;
    long count = 0;
    double drawnWork = 0;
    double drawnPauses = 0;
    double shed = 0;
    HotRow row = new HotRow();
    int draw = 0;
    for (double due = users.take();
        due < warmup + length;
        draw = draw + 1 < works.length ? draw + 1 : 0) {
      boolean served = closed || free[0] - due < KnownQueue.TIMEOUT;
      double end = due + KnownQueue.TIMEOUT;
      if (served) {
        end =
            queue.finish(
                server, row, types[draw], Math.max(due, free[0]), meanService * works[draw]);
        replaceLeast(free, end);
      }
      if (due >= warmup) {
        sum += end - due;
        count++;
        drawnWork += works[draw];
        drawnPauses += pauses[draw];
        shed += !served ? 1 : row.timedOut ? 1 / KnownQueue.SHARE[HotRow.TYPE] : 0;
        byMillisecond[(int) Math.min(byMillisecond.length - 1, (end - due) * 1000)]++;
      }
      if (closed) {
        users.add(end + pauses[draw]);
      }
      due = closed ? users.take() : due + (double) pauses[draw] / queue.cutoff();
    }
    // The load that was drawn counts, not the one that was meant. That leaves out most of the luck.
    double luck = queue.trouble() == Trouble.HOT_ROW ? 1 : drawnWork * PAUSE / drawnPauses;
    return new Tuned(
        meanService * luck,
        sum / count,
        quantile(byMillisecond, 0.95 * count),
        quantile(byMillisecond, 0.99 * count),
        shed / count);
  }

  private static double quantile(int[] byMillisecond, double rank) {
    int millis = 0;
    for (double left = rank; left > 0; millis++) {
      left -= byMillisecond[millis];
    }
    return millis / 1000.0;
  }

  /** On a binary heap of plain doubles, which is several times as fast as boxed ones. */
  private static void replaceLeast(double[] heap, double value) {
    int at = 0;
    for (int child = 1; child < heap.length; child = 2 * at + 1) {
      child += child + 1 < heap.length && heap[child + 1] < heap[child] ? 1 : 0;
      if (value <= heap[child]) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = value;
  }

  private static int type(SplittableRandom random) {
    int type = 0;
    for (double left = random.nextDouble() - KnownQueue.SHARE[0];
        left >= 0 && type < 4;
        left -= KnownQueue.SHARE[type]) {
      type++;
    }
    return type;
  }

  /**
   * The times at which users are due, in a ring of buckets that hold about one each (Brown's
   * calendar queue). No time may be added that is before the last one taken.
   */
  private static final class Calendar {
    private static final int NONE = -1;

    private final double perSecond;
    private final int[] first;
    private final int[] next;
    private final double[] due;
    private int vacant;
    private long today;

    Calendar(int users) {
      perSecond = users / PAUSE;
      first = new int[8 * Integer.highestOneBit(users)];
      next = new int[users];
      due = new double[users];
      Arrays.fill(first, NONE);
      Arrays.setAll(next, user -> user + 1);
    }

    void add(double time) {
      int user = vacant;
      int bucket = (int) ((long) (time * perSecond) & (first.length - 1));
      vacant = next[user];
      due[user] = time;
      int before = NONE;
      int after = first[bucket];
      for (; after != NONE && due[after] < time; after = next[after]) {
        before = after;
      }
      next[user] = after;
      if (before == NONE) {
        first[bucket] = user;
      } else {
        next[before] = user;
      }
    }

    double take() {
      for (; ; today++) {
        int bucket = (int) (today & (first.length - 1));
        int user = first[bucket];
        if (user != NONE && (long) (due[user] * perSecond) <= today) {
          first[bucket] = next[user];
          next[user] = vacant;
          vacant = user;
          return due[user];
        }
      }
    }
  }
}
