package dev.headroom.load;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.random.Rng;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Submission;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * An agent's share of a Poisson stream. Each arrival is drawn only when the one before it is taken,
 * so a backlog of any length takes no memory. Not thread-safe.
 */
final class Arrivals implements Demand {
  private static final int NO_CONNECTION = -1;
  private static final Reply SHED =
      Reply.of(
          Outcome.UNFINISHED,
          Failure.ofLoad("shed, as no connection was free before the time-out"));

  private record Change(long at, double perNano) {}

  private final Mix mix;
  private final PoolShare share;
  private final Rng random;

  /** The changes that the next arrival has yet to pass. */
  private final Queue<Change> changes = new ArrayDeque<>();

  /** An arrival goes by the number of its connection, which no other has at the same time. */
  private final Queue<Integer> freeNumbers = new ArrayDeque<>();

  private double perNano;
  private double due = Double.POSITIVE_INFINITY;

  Arrivals(Mix mix, long seed, PoolShare share) {
    this.mix = mix;
    this.share = share;
    this.random = Rng.of(seed, "arrivals", share.first());
    IntStream.range(share.first(), share.first() + share.count()).forEach(freeNumbers::add);
  }

  @Override
  public void setLoad(double rate, long now) {
    changes.add(new Change(now, share.of(OpenLoop.RATE.of(rate)).value() / SecondRecorder.SECOND));
    passChanges();
  }

  @Override
  public long nextDue() {
    return (long) due;
  }

  @Override
  public User take() {
    int number = requireNonNullElse(freeNumbers.poll(), NO_CONNECTION);
    User arrival = new User(number, Rng.of(random.nextLong(), "arrival", 0));
    arrival.type = mix.choose(random);
    arrival.dueNanos = nextDue();
    due += gap();
    passChanges();
    return arrival;
  }

  @Override
  public Submission submission(User arrival) {
    return new Submission(arrival.type, arrival.number, share.total(), arrival.random, true);
  }

  @Override
  public void release(User arrival, long now) {
    if (arrival.number != NO_CONNECTION) {
      freeNumbers.add(arrival.number);
    }
  }

  @Override
  public Reply dismissal() {
    return SHED;
  }

  /** The stream has no memory, so a gap that reaches past a change starts afresh there. */
  private void passChanges() {
    while (!changes.isEmpty() && changes.element().at() <= due) {
      Change change = changes.remove();
      perNano = change.perNano();
      due = change.at() + gap();
    }
  }

  private double gap() {
    return perNano == 0 ? Double.POSITIVE_INFINITY : -Math.log(1 - random.fraction()) / perNano;
  }
}
