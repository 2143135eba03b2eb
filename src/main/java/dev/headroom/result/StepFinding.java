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
  record QueueChanging(double impliedUsers) implements StepFinding {
    @Override
    public String message() {
      return "the queue was still changing, since throughput and response time fit %s users; raise ramp.warmup"
          .formatted(Figures.number(impliedUsers));
    }
  }

  @Kind(code = "rate-missed", severity = Severity.CAUTION)
  record RateMissed(double arrivalRate) implements StepFinding {
    @Override
    public String message() {
      return "%s transactions arrived in a second, which chance does not explain; check the generators"
          .formatted(Figures.number(arrivalRate));
    }
  }

  @Kind(code = "pool-held-back", severity = Severity.CAUTION)
  record PoolHeldBack() implements StepFinding {
    @Override
    public String message() {
      return "the pool held users back while the server answered as fast as under a light load, so it may have had room to spare; try more `connections`";
    }
  }

  @Kind(code = "invalid-step", severity = Severity.CAUTION)
  record Invalid(String reason) implements StepFinding {
    @Override
    public String message() {
      return reason;
    }
  }
}
