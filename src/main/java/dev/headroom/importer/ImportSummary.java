package dev.headroom.importer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** Says what an import found, kept and left out. */
final class ImportSummary {
  private static final int MOST_TYPES = 10;

  private ImportSummary() {}

  static String of(Imported imported) {
    List<String> lines = new ArrayList<>();
    int types = imported.types().size();
    lines.add(
        "Read %s of %s%s."
            .formatted(
                Figures.count(imported.logged(), "statement"),
                imported.format(),
                imported.database().isEmpty()
                    ? ""
                    : ", and modelled the database " + imported.database()));
    lines.add(
        "The model covers %s of them, with %s of transaction:"
            .formatted(coverage(imported), Figures.count(types, "type")));
    imported.types().stream()
        .limit(MOST_TYPES)
        .forEach(type -> lines.add(row(Figures.percent(imported.share(type)), type.name())));
    if (types > MOST_TYPES) {
      lines.add(row("", "and " + (types - MOST_TYPES) + " more"));
    }
    if (!imported.omitted().isEmpty()) {
      lines.add("Statements left out:");
      imported
          .omitted()
          .forEach((why, count) -> lines.add(row(Figures.count(count), why.description)));
    }
    lines.add(
        imported.kept().isEmpty()
            ? "No text value of the log is in the workload."
            : imported.kept().stream()
                .map(text -> "'" + text.replace('\n', ' ') + "'")
                .collect(joining(", ", "Text values of the log that are in the workload: ", ".")));
    lines.add(peak(imported));
    imported.biases().forEach(bias -> lines.add("Caution: " + bias.message()));
    List<String> guesses =
        imported.types().stream()
            .flatMap(type -> type.guesses().map(param -> ":" + param.name() + " in " + type.name()))
            .toList();
    if (!guesses.isEmpty()) {
      lines.add(
          "Caution: These parameters get random text, which may match no row. Give them real values: %s%s."
              .formatted(
                  String.join(", ", Iterables.limit(guesses, MOST_TYPES)),
                  guesses.size() > MOST_TYPES ? ", and more" : ""));
    }
    return String.join(System.lineSeparator(), lines);
  }

  /** Rounded down, so that 100% is all. */
  static String coverage(Imported imported) {
    return Figures.percent(Math.floor(1000.0 * imported.statements() / imported.logged()) / 1000);
  }

  private static String peak(Imported imported) {
    Traffic.Peak peak = imported.peak();
    if (peak == null || imported.hidesRate()) {
      return "Today's peak is unknown, because the log %s. Set current-rate yourself."
          .formatted(peak == null ? "has no times or is too short" : "lacks statements");
    }
    return "Today's peak is %s TPS, in the busiest %s of %s."
        .formatted(
            Figures.number(peak.rate()), Figures.time(peak.seconds()), Figures.time(peak.span()));
  }

  private static String row(String figure, String text) {
    return "%11s  %s".formatted(figure, text);
  }
}
