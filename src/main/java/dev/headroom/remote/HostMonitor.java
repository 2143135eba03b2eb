package dev.headroom.remote;

import dev.headroom.config.model.Address;
import dev.headroom.remote.wire.StationGrpc;
import dev.headroom.remote.wire.Wire;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.ReadingSource;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The figures of a database's host, from an agent that runs there. */
public final class HostMonitor implements ReadingSource {
  private final Address address;
  private final ManagedChannel channel;
  private final Wire.Greeting greeting;

  HostMonitor(Address address, AgentKey key, String version) {
    List<Endpoint> endpoints = Endpoint.resolve(address);
    if (endpoints.size() > 1) {
      throw new AgentException(
          "monitor %s: the name stands for %s hosts; name the database's alone"
              .formatted(address, endpoints.size()));
    }
    this.address = address;
    this.channel = endpoints.get(0).connect(key);
    this.greeting = Wire.Greeting.newBuilder().setVersion(version).build();
  }

  /** Throws {@link AgentException} if it cannot be read. */
  public void check() {
    try {
      ask();
    } catch (StatusRuntimeException e) {
      throw new AgentException("monitor " + address + ": " + Endpoint.explain(e));
    }
  }

  @Override
  public Reading read() {
    try {
      return ask();
    } catch (StatusRuntimeException e) {
      return Reading.failed("its monitor " + address + " did not always answer");
    }
  }

  private Reading ask() {
    Wire.HostReading reading =
        StationGrpc.newBlockingStub(channel)
            .withDeadlineAfter(Heartbeat.SILENCE.toMillis(), TimeUnit.MILLISECONDS)
            .readHost(greeting);
    return new Reading(reading.getCountersMap(), reading.getGaugesMap(), reading.getNotesList());
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
