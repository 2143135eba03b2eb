package dev.headroom.fleet;

import dev.headroom.plan.Address;
import java.util.function.Function;

/**
 * The machines of a run, besides the database's.
 *
 * @param monitors connects to one; asked only for an address that the plan names
 */
public record Rig(Generator generator, Function<Address, Monitor> monitors)
    implements AutoCloseable {
  @Override
  public void close() {
    generator.close();
  }
}
