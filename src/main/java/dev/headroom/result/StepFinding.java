package dev.headroom.result;

import dev.headroom.text.Figures;

/** What a step's audit has against it. */
public sealed interface StepFinding extends Finding {

  @Kind(code = "implausible-rate", severity = Severity.CAUTION)
  record ImplausibleRate(String name, double expected, long hits, long chances)
      implements StepFinding {
    @Override
    public String message() {
      return "%s was %s of %s, not %s"
          .formatted(
              name,
              Figures.percent((double) hits / chances),
              Figures.count(chances),
              Figures.percent(expected));
    }
  }

  @Kind(code = "queue-changing", severity = Severity.CAUTION)
  @Message(
      "the queue was still changing, since throughput and response time fit {impliedUsers} users; raise ramp.warmup")
  record QueueChanging(double impliedUsers) implements StepFinding {}

  @Kind(code = "rate-missed", severity = Severity.CAUTION)
  @Message(
      "{arrivalRate} transactions arrived in a second, which chance does not explain; check the generators")
  record RateMissed(double arrivalRate) implements StepFinding {}

  @Kind(code = "pool-held-back", severity = Severity.CAUTION)
  @Message(
      "the pool held users back while the server answered as fast as under a light load, so it may have had room to spare; try more `connections`")
  record PoolHeldBack() implements StepFinding {}

  @Kind(code = "invalid-step", severity = Severity.CAUTION, spoilsDrill = true)
  @Message("{reason}")
  record Invalid(String reason) implements StepFinding {}
}
