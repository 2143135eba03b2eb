package dev.headroom.remote;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.jvm.Threads;
import dev.headroom.remote.wire.Wire;
import dev.headroom.text.Durations;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The agent's end of an {@link AgentConnection}. Commands arrive on gRPC's threads and are carried
 * out, in turn, on a thread of its own, which stops the load however the session ends.
 */
final class AgentSession implements StreamObserver<Wire.Command> {
  /** A console that has just been stopped may be started again before its users are. */
  private static final Duration PERMIT_WAIT = Duration.ofSeconds(4);

  private final AgentServer.Context context;
  private final StreamObserver<Wire.Event> events;
  private final Heartbeat heartbeat = new Heartbeat();
  private final ConsoleClock clock = new ConsoleClock(System::nanoTime);
  private final ExecutorService inTurn =
      Executors.newSingleThreadExecutor(job -> Threads.daemon("commands", job));
  private final CommandExecutor executor;
  private volatile @Nullable String ending;
  private boolean admitted;

  AgentSession(AgentServer.Context context, StreamObserver<Wire.Event> events) {
    this.context = context;
    this.events = events;
    this.executor = new CommandExecutor(context, clock, this::send, this::abort);
    ((ServerCallStreamObserver<Wire.Event>) events).setOnCancelHandler(this::onCompleted);
    String silence = "it heard nothing from the console for " + Durations.show(Heartbeat.SILENCE);
    heartbeat.start(() -> send(Wire.Event.newBuilder()), () -> abort(silence));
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
        inTurn.execute(() -> carryOut(command));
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

  /** The first command is the console's claim. */
  private void carryOut(Wire.Command command) {
    try {
      if (ending == null && admitted) {
        executor.carryOut(command);
      } else if (ending == null) {
        admit(command.getClaim());
      }
    } catch (RuntimeException | Error e) {
      // After a fault the session is still on, and the console must not wait.
      abort("it failed; its log says how");
      throw e;
    }
  }

  private void admit(Wire.Greeting console) {
    Optional<Status> refusal = context.refusal(console);
    admitted =
        refusal.isEmpty()
            && Uninterruptibles.tryAcquireUninterruptibly(context.consolePermit(), PERMIT_WAIT);
    if (admitted) {
      context.log().accept("Serving a console.");
      send(Wire.Event.newBuilder().setDone(Wire.Nothing.getDefaultInstance()));
    } else {
      String busy = "it is serving another run, or is listed twice; an agent serves one at a time";
      Status status = refusal.orElse(Status.FAILED_PRECONDITION.withDescription(busy));
      context.log().accept("Refused a console: " + status.getDescription() + ".");
      end(status);
    }
  }

  private void cleanUp() {
    if (admitted) {
      try {
        executor.stop();
      } finally {
        context.consolePermit().release();
      }
      context.log().accept("Ready for the next run; " + ending + ".");
    }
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
      inTurn.execute(this::cleanUp);
      inTurn.shutdown();
      events.onError(status.asException());
    }
  }
}
