package dev.headroom.analysis;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.analysis.gate.Doubt;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Finding;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import java.util.List;

/** What the analysis makes of a made-up backend. */
public final class Judged {
  private Judged() {}

  public static List<Finding> findings(BackendResult backend) {
    return Assessment.of(SavedResult.of(Samples.result(backend))).get(0).findings();
  }

  public static List<String> codes(BackendResult backend) {
    return findings(backend).stream().map(Finding::code).toList();
  }

  /** The codes of the findings that bear on the gates. */
  public static List<String> doubts(Gates gates) {
    return gates.all().stream()
        .flatMap(gate -> gate.doubts().stream())
        .filter(Doubt.OfFinding.class::isInstance)
        .map(doubt -> ((Doubt.OfFinding) doubt).finding().code())
        .toList();
  }
}
