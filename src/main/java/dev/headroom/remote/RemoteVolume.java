package dev.headroom.remote;

import dev.headroom.load.AgentLostException;
import dev.headroom.probe.FioJob;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Sample;
import dev.headroom.probe.Volume;
import dev.headroom.remote.wire.Wire;
import dev.headroom.result.Probe;
import java.time.Duration;

/** A directory on an agent's host. The agent removes its file however the session ends. */
final class RemoteVolume implements Volume {
  private static final Duration CLEANING_UP = Duration.ofSeconds(15);

  private final AgentConnection agent;
  private int unanswered;

  RemoteVolume(AgentConnection agent) {
    this.agent = agent;
  }

  @Override
  public void inspect(String directory, long neededBytes) {
    send(new ProbeCall.Inspect(directory, neededBytes));
    answer(Boolean.class, () -> {});
  }

  @Override
  public Probe.Host create(String directory, long sizeBytes, Runnable whileWaiting) {
    send(new ProbeCall.Create(directory, sizeBytes));
    Probe.Host host = answer(Probe.Host.class, whileWaiting);
    return new Probe.Host(
        agent.endpoint.name(),
        host.fio(),
        host.engine(),
        host.fileSystem(),
        host.capacityBytes(),
        host.direct());
  }

  @Override
  public void start(FioJob pass) {
    send(new ProbeCall.Run(pass));
  }

  @Override
  public Sample await(Runnable whileWaiting) {
    return answer(Sample.class, whileWaiting);
  }

  private void send(ProbeCall command) {
    unanswered++;
    agent.send(Wire.Command.newBuilder().setProbe(WireJson.write(command)));
  }

  private <T> T answer(Class<T> type, Runnable whileWaiting) {
    try {
      Wire.Event reply = agent.await(whileWaiting);
      unanswered--;
      if (reply.hasFailed()) {
        throw new ProbeException("on agent " + agent.endpoint.name() + ", " + reply.getFailed());
      }
      return WireJson.read(reply.getProbed(), type);
    } catch (AgentLostException e) {
      throw new ProbeException(
          agent.describeLoss() + "; if it was killed, delete its headroom-probe file");
    }
  }

  /** Waits for the file to be gone, so that removing it disturbs no later measurement. */
  @Override
  public void close() {
    long deadline = System.nanoTime() + CLEANING_UP.toNanos();
    Runnable whileWaiting =
        () -> {
          if (System.nanoTime() > deadline) {
            agent.close();
          }
        };
    try (agent) {
      if (unanswered > 0) {
        agent.abandon();
        agent.await(whileWaiting);
      }
      agent.send(Wire.Command.newBuilder().setStop(Wire.Nothing.getDefaultInstance()));
      agent.await(whileWaiting);
    } catch (AgentLostException e) {
      // The agent cleans up by itself, if it lives.
    }
  }
}
