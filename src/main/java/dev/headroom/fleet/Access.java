package dev.headroom.fleet;

import dev.headroom.engine.AgentLostException;
import dev.headroom.plan.Address;
import dev.headroom.probe.Volume;
import java.util.ArrayList;
import java.util.List;

/** A console's way to its agents: the key that they share, and the version that they must have. */
public record Access(FleetKey key, String version) {

  public Monitor monitor(Address address) {
    return new Monitor(address, key, version);
  }

  /** One for each agent. */
  public List<Volume> volumes(List<Address> addresses) {
    return claim(Endpoint.resolve(addresses)).stream().<Volume>map(RemoteVolume::new).toList();
  }

  /** Claims every agent or none, and names each that cannot be had. */
  List<Hold> claim(List<Endpoint> endpoints) {
    List<Hold> holds =
        endpoints.stream().map(endpoint -> new Hold(endpoint, key, version)).toList();
    List<String> problems = new ArrayList<>();
    for (Hold hold : holds) {
      try {
        hold.await(() -> {});
      } catch (AgentLostException e) {
        problems.add("agent " + hold.endpoint.name() + ": " + e.getMessage());
      }
    }
    if (!problems.isEmpty()) {
      holds.forEach(Hold::close);
      throw new FleetException(String.join("\n", problems));
    }
    return holds;
  }
}
