package dev.headroom.remote;

import dev.headroom.jvm.Threads;
import dev.headroom.remote.wire.Wire;
import dev.headroom.text.Durations;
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
 * The agent's end of an {@link AgentConnection}. Commands arrive on gRPC's threads and are carried
 * out, in turn, on a thread of its own, which stops the load however the session ends.
 */
final class AgentSession implements StreamObserver<Wire.Command> {
  private static final Duration COMMAND_WAIT = Duration.ofMillis(100);

  /** A console that has just been stopped may be started again before its users are. */
  private static final Duration PERMIT_WAIT = Duration.ofSeconds(4);

  private final AgentServer.Context context;
  private final StreamObserver<Wire.Event> events;
  private final Heartbeat heartbeat = new Heartbeat();
  private final ConsoleClock clock = new ConsoleClock(System::nanoTime);
  private final BlockingQueue<Wire.Command> commands = new LinkedBlockingQueue<>();
  private final CommandExecutor executor;
  private volatile @Nullable String ending;

  private AgentSession(AgentServer.Context context, StreamObserver<Wire.Event> events) {
    this.context = context;
    this.events = events;
    this.executor = new CommandExecutor(context, clock, this::send, this::abort);
  }

  static AgentSession begin(AgentServer.Context context, StreamObserver<Wire.Event> events) {
    AgentSession session = new AgentSession(context, events);
    ((ServerCallStreamObserver<Wire.Event>) events).setOnCancelHandler(session::onCompleted);
    session.heartbeat.start(
        () -> session.send(Wire.Event.newBuilder()),
        () ->
            session.abort(
                "it heard nothing from the console for " + Durations.show(Heartbeat.SILENCE)));
    Threads.daemon("commands", session::serve).start();
    return session;
  }

  @Override
  public synchronized void onNext(Wire.Command command) {
    if (ending != null) {
      return;
    }
    heartbeat.heard();
    clock.heard(command.getSentNanos());
    switch (command.getKindCase()) {
      case KIND_NOT_SET -> {}
      case ABANDON -> executor.abandon();
      default -> {
        executor.resume();
        commands.add(command);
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
      Optional<Wire.Command> claim = nextCommand();
      if (claim.isPresent() && admit(claim.get().getClaim())) {
        try {
          context.log().accept("Serving a console.");
          send(Wire.Event.newBuilder().setDone(Wire.Nothing.getDefaultInstance()));
          for (Optional<Wire.Command> command = nextCommand();
              command.isPresent();
              command = nextCommand()) {
            executor.carryOut(command.get());
          }
        } finally {
          // After a fault the session is still on, and the console must not wait.
          abort("it failed; its log says how");
          try {
            executor.stop();
          } finally {
            context.consolePermit().release();
          }
          context.log().accept("Ready for the next run; " + ending + ".");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean admit(Wire.Greeting console) throws InterruptedException {
    Optional<Status> refusal = context.refusal(console);
    if (refusal.isEmpty()
        && context.consolePermit().tryAcquire(PERMIT_WAIT.toNanos(), TimeUnit.NANOSECONDS)) {
      return true;
    }
    Status status =
        refusal.orElse(
            Status.FAILED_PRECONDITION.withDescription(
                "it is serving another run, or is listed twice; an agent serves one at a time"));
    context.log().accept("Refused a console: " + status.getDescription() + ".");
    end(status);
    return false;
  }

  /** Empty once the session has ended. */
  private Optional<Wire.Command> nextCommand() throws InterruptedException {
    while (ending == null) {
      Wire.Command command = commands.poll(COMMAND_WAIT.toNanos(), TimeUnit.NANOSECONDS);
      if (command != null) {
        return Optional.of(command);
      }
    }
    return Optional.empty();
  }

  private synchronized void send(Wire.Event.Builder message) {
    if (ending == null) {
      events.onNext(message.build());
    }
  }

  private void abort(String why) {
    end(Status.ABORTED.withDescription(why));
  }

  private synchronized void end(Status status) {
    if (ending == null) {
      ending = status.getDescription();
      heartbeat.stop();
      executor.abandon();
      events.onError(status.asException());
    }
  }
}
