package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.Caution;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Set;

/** Cautions in words. */
final class CautionText {
  private CautionText() {}

  static Block bullets(Block.Weight weight, List<Caution> cautions) {
    return Block.bullets(weight, cautions.stream().map(CautionText::of));
  }

  static String about(Set<String> backends, String remark) {
    return String.join(", ", backends) + ": " + remark + ".";
  }

  static String of(Caution caution) {
    if (caution instanceof Caution.OfBackends found) {
      return about(found.backends(), found.finding().message());
    } else if (caution instanceof Caution.Incomplete run) {
      return "The run %sis not complete (%s)%s."
          .formatted(
              run.label() == null ? "" : run.label() + " ",
              Figures.word(run.status()),
              run.resumable() ? "; --resume continues it" : "");
    } else if (caution instanceof Caution.UnlikeSettings unlike) {
      return (unlike.onlyMethod()
              ? "The runs were measured differently: "
              : "The workloads differ, so the cutoffs do not compare the storage alone: ")
          + unlike.differences().stream().map(CautionText::describe).collect(joining("; "))
          + ".";
    } else if (caution instanceof Caution.UnlikeConditions unlike) {
      return unlike.durability()
          ? "The backends differ in durability (%s), so they do not do the same work for a commit."
              .formatted(some(unlike.names()))
          : "More than the storage differs between the backends: " + some(unlike.names()) + ".";
    }
    Caution.Unpaired unpaired = (Caution.Unpaired) caution;
    return unpaired.backend() + " is only in " + unpaired.onlyIn() + ".";
  }

  private static String describe(Caution.Difference setting) {
    return setting.path()
        + " is "
        + setting.values().stream()
            .map(value -> value.getValue().orElse("not set") + " in " + value.getKey())
            .collect(Figures.listing());
  }

  static String some(List<String> names) {
    return names.size() <= 4
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more";
  }
}
