package dev.headroom.analysis.diagnosis;

import static dev.headroom.result.Samples.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.Judged;
import dev.headroom.analysis.diagnosis.Bottleneck.Cause;
import dev.headroom.analysis.finding.ServerFinding;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
  @ParameterizedTest
  @CsvSource({
    "DATA_READ=27 RUNNING=3,          0.3,  0.05, 20,  DATA_READS",
    "DATA_READ=14 LOCK=13 RUNNING=3,  0.3,  0.05, 20,  DATA_READS",
    "DATA_WRITE=27 RUNNING=3,         0.3,  0.05, 20,  DATA_WRITES",
    "LOG=22 LOCK=6 RUNNING=2,         0.3,  0.05, 20,  LOG_WRITES",
    "LOCK=26 LOG=3 RUNNING=1,         0.3,  0.05, 20,  LOCKS",
    "LOCK=12 RUNNING=10 LOG=8,        0.97, 0.2,  20,  SERVER_CPU",
    "LOCK=7 OTHER=1,                  0.97, 0.05, 20,  CANNOT_TELL",
    "LOCK=44 RUNNING=6,               0.97, 0.05, 20,  CANNOT_TELL",
    "LOG=24 RUNNING=6,                0.97, 0.05, 20,  CANNOT_TELL",
    "OTHER=30,                        0.97, 0.05, 20,  CANNOT_TELL",
    "LOCK=7 OTHER=1,                  0.1,  0.05, 1.1, LOCKS",
    "LOG=7 RUNNING=1,                 0.1,  0.05, 0.2, CANNOT_TELL",
    "RUNNING=10 IDLE=20,              0.97, 0.7,  20,  GENERATOR",
    "LOG=1.5 RUNNING=0.5,             0.1,  0.05, 1.1, POOL",
    "DATA_READ=4,                     0.1,  0.05, 1.1, CANNOT_TELL",
    "RUNNING=2,                       0.97, 0.1,  1.1, CANNOT_TELL",
    "DATA_READ=13 LOG=13 RUNNING=4,   0.3,  0.05, 20,  CANNOT_TELL",
    "DATA_READ=29 RUNNING=1,          0.97, 0.05, 20,  CANNOT_TELL",
    "RUNNING=30,                      0.2,  0.05, 20,  CANNOT_TELL",
    "LOG=0.1 IDLE=29.9,               0.2,  0.05, 20,  CANNOT_TELL"
  })
  void namesTheCauseOnlyWhereTheEvidenceAgrees(
      String sessions, double cpu, double headrooms, double slowdown, Cause cause) {
    assertThat(
            of(step(2000, 3000).sessions(sessions).cpu(cpu, headrooms).slowdown(slowdown)).cause())
        .isEqualTo(cause);
  }

  @Test
  void aFullHostThatIsNotNamedAsTheCauseIsAFinding() {
    BackendResult backend =
        Samples.backend(
            "a",
            Cutoff.found(ClosedLoop.USERS, 1900, 1800, 2000),
            step(2000, 3000).sessions("LOCK=7 OTHER=1").cpu(0.97, 0.05));

    assertThat(Judged.findings(backend)).contains(new ServerFinding.BusyHost(0.97));
  }

  @Test
  void sessionsThatInnodbDoesNotClassifyMayBeRunning() {
    assertThat(
            of(step(2000, 3000)
                    .sessions("OTHER=25 LOG=5")
                    .otherWait("running, or a wait that InnoDB does not show", 25)
                    .cpu(0.97, 0.1))
                .cause())
        .isEqualTo(Cause.SERVER_CPU);
  }

  @Test
  void givesItsEvidence() {
    Bottleneck bottleneck =
        of(step(2000, 3000).sessions("DATA_READ=27 RUNNING=3 IDLE=5").cpu(0.3, 0.05));

    assertThat(bottleneck.load().value()).isEqualTo(2000);
    assertThat(Evidence.all(bottleneck).get(0))
        .startsWith("busy sessions: 90% data reads, 10% running");
    assertThat(Evidence.all(bottleneck).get(1))
        .startsWith("1,000 data reads per second at 5.00 ms each");
    assertThat(Evidence.all(bottleneck).get(2)).contains("the generator used 10%");
  }

  @Test
  void withoutTelemetryOrWithErrorsItCannotTell() {
    assertThat(of(step(2000, 3000)).cause()).isEqualTo(Cause.CANNOT_TELL);
    assertThat(of(step(2000, 5).sessions("LOG=9").overBy(Ruling.OverBy.ERRORS)).cause())
        .isEqualTo(Cause.CANNOT_TELL);
    assertThat(of(step(2000, 9000).sessions("LOG=9").overBy(Ruling.OverBy.TIMEOUTS)).cause())
        .isEqualTo(Cause.LOG_WRITES);
  }

  @Test
  void blamesTheGeneratorOnlyIfItEndedTheSearch() {
    BackendResult backend =
        Samples.backend(
            "a",
            new Cutoff.Unknown(
                ClosedLoop.USERS,
                1000.0,
                null,
                new CutoffReason.Saved("it fell behind"),
                Cutoff.Basis.NONE),
            step(1000, 5),
            step(2000, 300).ruled(Verdict.INVALID, "it fell behind"));

    assertThat(Diagnosis.of(backend).cause()).isEqualTo(Cause.GENERATOR);
    assertThat(Diagnosis.of(backend.withRun(backend.run(1).ended("interrupted"))).cause())
        .isEqualTo(Cause.CANNOT_TELL);
  }

  private static Bottleneck of(Samples.StepBuilder over) {
    return Diagnosis.of(
        Samples.backend(
            "a", Cutoff.found(ClosedLoop.USERS, 1900, 1800, 2000), step(1800, 500), over));
  }
}
