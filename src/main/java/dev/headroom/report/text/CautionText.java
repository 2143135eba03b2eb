package dev.headroom.report.text;

import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.trust.Caution;
import dev.headroom.report.document.Block;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Cautions in words. */
public final class CautionText {
  private CautionText() {}

  public static Block bullets(Block.Weight weight, List<Caution> cautions) {
    return Block.bullets(weight, cautions.stream().map(CautionText::of));
  }

  public static String about(Set<String> backends, String remark) {
    return String.join(", ", backends) + ": " + remark + ".";
  }

  public static String of(Caution caution) {
    if (caution instanceof Caution.OfBackends found) {
      return about(found.backends(), found.finding().message());
    } else if (caution instanceof Caution.Incomplete incomplete) {
      Result result = incomplete.run().result();
      String name = incomplete.named() ? incomplete.run().label() + " " : "";
      String remedy = result.isDrill() ? "" : "; --resume continues it";
      return "The run %sis not complete (%s)%s."
          .formatted(name, Figures.word(result.status()), remedy);
    } else if (caution instanceof Caution.UnlikeSettings unlike) {
      return (unlike.onlyMethod()
              ? "The runs were measured differently: "
              : "The workloads differ, so the cutoffs do not compare the storage alone: ")
          + unlike.paths().stream()
              .map(path -> values(path, unlike.runs()))
              .collect(joining("; ", "", "."));
    } else if (caution instanceof Caution.UnlikeConditions unlike) {
      return unlike.durability()
          ? "The backends differ in durability (%s), so they do not do the same work for a commit."
              .formatted(some(unlike.names()))
          : "More than the storage differs between the backends: " + some(unlike.names()) + ".";
    }
    Caution.Unpaired unpaired = (Caution.Unpaired) caution;
    return unpaired.backend() + " is only in " + unpaired.onlyIn() + ".";
  }

  private static String values(String path, List<SavedResult> runs) {
    Stream<String> values =
        runs.stream()
            .map(
                run ->
                    run.result().settings().getOrDefault(path, "not set") + " in " + run.label());
    return path + " is " + values.collect(Figures.listing());
  }

  public static String some(List<String> names) {
    return names.size() <= 4
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more";
  }
}
