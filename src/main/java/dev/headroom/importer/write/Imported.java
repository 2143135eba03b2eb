package dev.headroom.importer.write;

import dev.headroom.importer.fit.DraftType;
import dev.headroom.importer.privacy.LiteralFilter;
import dev.headroom.importer.traffic.Bias;
import dev.headroom.importer.traffic.LogCounts;
import dev.headroom.importer.traffic.LogFiles;
import dev.headroom.importer.traffic.Traffic;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Optional;

/** What was made of the logs. */
public record Imported(LogFiles.Read log, List<DraftType> types, LiteralFilter filter) {
  LogCounts counts() {
    return log.capture().counts();
  }

  /** Empty if the log names none. */
  String database() {
    return counts().databases().stream().findFirst().orElse("");
  }

  /** The statements that the types stand for, without BEGIN and COMMIT. */
  long statements() {
    return types.stream().mapToLong(DraftType::statements).sum();
  }

  long logged() {
    return statements() + LogCounts.sum(counts().omitted());
  }

  /** Rounded down, so that 100% is all. */
  String coverage() {
    return Figures.percent(Math.floor(1000.0 * statements() / logged()) / 1000);
  }

  double share(DraftType type) {
    return (double) type.count() / types.stream().mapToLong(DraftType::count).sum();
  }

  List<Bias> biases() {
    return counts().biases(statements());
  }

  /** Empty if the log does not show it. */
  Optional<Traffic.Peak> peak() {
    return counts().peak().filter(peak -> biases().stream().noneMatch(Bias::hidesRate));
  }
}
