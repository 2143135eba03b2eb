package dev.headroom.importer.traffic;

import dev.headroom.text.Figures;

/** A sign that the workload is not what the server carried, with the figure that its text gives. */
public record Bias(Kind kind, double figure) {
  public enum Kind {
    THRESHOLD,
    SAMPLED,
    UNMATCHED,
    NO_READS,
    LOST,
    UNKNOWN_CLIENTS,
    FEW_TRANSACTIONS
  }

  /** Whether the figure is large or small enough to be worth a caution. */
  boolean shows() {
    return switch (kind) {
      case THRESHOLD, SAMPLED, NO_READS -> figure > 0;
      case UNMATCHED -> figure > 0.1;
      case LOST -> figure > 0.05;
      case UNKNOWN_CLIENTS -> figure > 0.01;
      case FEW_TRANSACTIONS -> figure < 1_000;
    };
  }

  public String message() {
    String share = Figures.wholePercent(figure);
    return switch (kind) {
      case THRESHOLD ->
          "No logged statement took under %s, so the log likely has a duration threshold. The mix then has only the slow statements."
              .formatted(Figures.millis(figure));
      case SAMPLED -> "The log says that it has only a sample of the statements.";
      case UNMATCHED ->
          "%s of the transactions lack their BEGIN or their COMMIT, so the log likely has a threshold or is a sample."
              .formatted(share);
      case NO_READS ->
          "The log has no query and no BEGIN, so the server likely logged only changes.";
      case LOST ->
          "The workload lacks %s of the application's statements. The other types run in their place."
              .formatted(share);
      case UNKNOWN_CLIENTS ->
          "For %s of the statements, the log does not name the database or user. They were kept."
              .formatted(share);
      case FEW_TRANSACTIONS ->
          "The log has few transactions (%s), so the mix and the ranges are rough. Log for longer."
              .formatted(Figures.count((long) figure));
    };
  }

  /** Whether the log's rate is surely too low, so that no answer may be in times that rate. */
  public boolean hidesRate() {
    return kind == Kind.LOST
        ? figure > 0.5
        : kind != Kind.UNKNOWN_CLIENTS && kind != Kind.FEW_TRANSACTIONS;
  }
}
