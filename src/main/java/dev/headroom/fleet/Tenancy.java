package dev.headroom.fleet;

import dev.headroom.fleet.wire.Wire;
import dev.headroom.jvm.Threads;
import dev.headroom.plan.Durations;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The agent's end of an {@link AgentConnection}. Orders arrive on gRPC's threads and are carried
 * out, in turn, on a thread of its own, which stops the load however the hold ends.
 */
final class Tenancy implements StreamObserver<Wire.Order> {
  private static final Duration ORDER_WAIT = Duration.ofMillis(100);

  /** A console that has just been stopped may be started again before its users are. */
  private static final Duration TURN_WAIT = Duration.ofSeconds(4);

  private final AgentServer.Premises premises;
  private final StreamObserver<Wire.News> news;
  private final Heartbeat heartbeat = new Heartbeat();
  private final ConsoleClock clock = new ConsoleClock(System::nanoTime);
  private final BlockingQueue<Wire.Order> orders = new LinkedBlockingQueue<>();
  private final Duties duties;
  private volatile @Nullable String ending;

  private Tenancy(AgentServer.Premises premises, StreamObserver<Wire.News> news) {
    this.premises = premises;
    this.news = news;
    this.duties = new Duties(premises, clock, this::send, this::abort);
  }

  static Tenancy begin(AgentServer.Premises premises, StreamObserver<Wire.News> news) {
    Tenancy tenancy = new Tenancy(premises, news);
    ((ServerCallStreamObserver<Wire.News>) news).setOnCancelHandler(tenancy::onCompleted);
    tenancy.heartbeat.start(
        () -> tenancy.send(Wire.News.newBuilder()),
        () ->
            tenancy.abort(
                "it heard nothing from the console for " + Durations.show(Heartbeat.SILENCE)));
    Threads.daemon("orders", tenancy::serve).start();
    return tenancy;
  }

  @Override
  public synchronized void onNext(Wire.Order order) {
    if (ending != null) {
      return;
    }
    heartbeat.heard();
    clock.heard(order.getSentNanos());
    switch (order.getKindCase()) {
      case KIND_NOT_SET -> {}
      case ABANDON -> duties.abandon();
      default -> {
        duties.resume();
        orders.add(order);
      }
    }
  }

  @Override
  public void onError(Throwable error) {
    onCompleted();
  }

  @Override
  public void onCompleted() {
    abort("the console has gone");
  }

  private void serve() {
    try {
      Optional<Wire.Order> claim = nextOrder();
      if (claim.isPresent() && admit(claim.get().getClaim())) {
        try {
          premises.log().accept("Serving a console.");
          send(Wire.News.newBuilder().setDone(Wire.Nothing.getDefaultInstance()));
          for (Optional<Wire.Order> order = nextOrder(); order.isPresent(); order = nextOrder()) {
            duties.carryOut(order.get());
          }
        } finally {
          // Only a fault gets here with the hold still on, and the console must not wait for a
          // reply.
          abort("it failed; its log says how");
          try {
            duties.standDown();
          } finally {
            premises.turn().release();
          }
          premises.log().accept("Ready for the next run; " + ending + ".");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean admit(Wire.Greeting console) throws InterruptedException {
    Optional<Status> refusal = premises.refusal(console);
    if (refusal.isEmpty()
        && premises.turn().tryAcquire(TURN_WAIT.toNanos(), TimeUnit.NANOSECONDS)) {
      return true;
    }
    Status status =
        refusal.orElse(
            Status.FAILED_PRECONDITION.withDescription(
                "it is serving another run, or is listed twice; an agent serves one at a time"));
    premises.log().accept("Refused a console: " + status.getDescription() + ".");
    end(status);
    return false;
  }

  /** Empty once the hold has ended. */
  private Optional<Wire.Order> nextOrder() throws InterruptedException {
    while (ending == null) {
      Wire.Order order = orders.poll(ORDER_WAIT.toNanos(), TimeUnit.NANOSECONDS);
      if (order != null) {
        return Optional.of(order);
      }
    }
    return Optional.empty();
  }

  private synchronized void send(Wire.News.Builder message) {
    if (ending == null) {
      news.onNext(message.build());
    }
  }

  private void abort(String why) {
    end(Status.ABORTED.withDescription(why));
  }

  private synchronized void end(Status status) {
    if (ending == null) {
      ending = status.getDescription();
      heartbeat.stop();
      duties.abandon();
      news.onError(status.asException());
    }
  }
}
