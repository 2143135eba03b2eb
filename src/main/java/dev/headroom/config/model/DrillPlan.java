package dev.headroom.config.model;

import dev.headroom.loadmodel.Load;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code drill} section. Its times count from the end of the warm-up.
 *
 * @param events in the order of time
 * @param recoverWithin null for no gate
 */
public record DrillPlan(
    Load load, List<Event> events, Duration duration, @Nullable Duration recoverWithin) {
  /** The least time that shows how the server is: before the first event, and after a recovery. */
  public static final Duration STEADY = Duration.ofSeconds(5);

  public record Event(String name, Duration at, String command) {}
}
