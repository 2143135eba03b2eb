package dev.headroom.remote;

import dev.headroom.config.model.Address;
import dev.headroom.load.AgentLostException;
import dev.headroom.probe.Volume;
import java.util.ArrayList;
import java.util.List;

/** A console's way to its agents: the key that they share, and the version that they must have. */
public record AgentCredentials(AgentKey key, String version) {

  public HostMonitor monitor(Address address) {
    return new HostMonitor(address, key, version);
  }

  /** A volume on each agent. */
  public List<Volume> volumes(List<Address> addresses) {
    return claim(Endpoint.resolve(addresses)).stream().<Volume>map(RemoteVolume::new).toList();
  }

  /** Claims every agent or none, and names each that cannot be had. */
  List<AgentConnection> claim(List<Endpoint> endpoints) {
    List<AgentConnection> agents =
        endpoints.stream().map(endpoint -> new AgentConnection(endpoint, key, version)).toList();
    List<String> problems = new ArrayList<>();
    for (AgentConnection agent : agents) {
      try {
        agent.await(() -> {});
      } catch (AgentLostException e) {
        problems.add("agent " + agent.endpoint.name() + ": " + e.getMessage());
      }
    }
    if (!problems.isEmpty()) {
      agents.forEach(AgentConnection::close);
      throw new AgentException(String.join("\n", problems));
    }
    return agents;
  }
}
