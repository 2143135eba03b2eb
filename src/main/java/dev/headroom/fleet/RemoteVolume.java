package dev.headroom.fleet;

import dev.headroom.engine.AgentLostException;
import dev.headroom.fleet.wire.Wire;
import dev.headroom.probe.Pass;
import dev.headroom.probe.ProbeException;
import dev.headroom.probe.Sample;
import dev.headroom.probe.Volume;
import dev.headroom.result.Probe;
import java.time.Duration;

/** A directory on an agent's host. The agent removes its file however the hold ends. */
final class RemoteVolume implements Volume {
  private static final Duration CLEANING_UP = Duration.ofSeconds(15);

  private final AgentConnection agent;
  private int unanswered;

  RemoteVolume(AgentConnection agent) {
    this.agent = agent;
  }

  @Override
  public void inspect(String directory, long neededBytes) {
    send(new ProbeOrder.Inspect(directory, neededBytes));
    answer(Boolean.class, () -> {});
  }

  @Override
  public Probe.Host create(String directory, long sizeBytes, Runnable whileWaiting) {
    send(new ProbeOrder.Create(directory, sizeBytes));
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
  public void start(Pass pass) {
    send(new ProbeOrder.Run(pass));
  }

  @Override
  public Sample await(Runnable whileWaiting) {
    return answer(Sample.class, whileWaiting);
  }

  private void send(ProbeOrder order) {
    unanswered++;
    agent.send(Wire.Order.newBuilder().setProbe(WireJson.write(order)));
  }

  private <T> T answer(Class<T> type, Runnable whileWaiting) {
    try {
      Wire.News reply = agent.await(whileWaiting);
      unanswered--;
      if (reply.hasFailed()) {
        throw new ProbeException("on agent " + agent.endpoint.name() + ", " + reply.getFailed());
      }
      return WireJson.read(reply.getProbed(), type);
    } catch (AgentLostException e) {
      throw new ProbeException(
          "agent "
              + agent.endpoint.name()
              + " was lost ("
              + e.getMessage()
              + "); if it was killed, delete its headroom-probe file");
    }
  }

  /**
   * Waits for the file to be gone, so that removing it does not fall into what is measured next.
   */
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
        agent.send(Wire.Order.newBuilder().setAbandon(Wire.Nothing.getDefaultInstance()));
        agent.await(whileWaiting);
      }
      agent.send(Wire.Order.newBuilder().setStop(Wire.Nothing.getDefaultInstance()));
      agent.await(whileWaiting);
    } catch (AgentLostException e) {
      // It cleans up by itself, if it lives.
    }
  }
}
