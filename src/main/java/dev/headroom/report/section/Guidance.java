package dev.headroom.report.section;

import static dev.headroom.report.document.Block.bullets;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.section;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.answer.Alerts;
import dev.headroom.analysis.compare.FixedLoad;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Evidence;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.analysis.trust.Advice;
import dev.headroom.analysis.trust.Caution;
import dev.headroom.analysis.trust.Trust;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Block.Weight;
import dev.headroom.report.text.CauseText;
import dev.headroom.report.text.DifferenceText;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Estimate;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How far to trust the answer, with each caution, and what to try next. */
public final class Guidance {
  private Guidance() {}

  /** With the gravest of the cautions that no alert has told. */
  public static Block trust(Trust trust, Alerts alerts, int most) {
    if (trust.level() == Trust.Level.DEMONSTRATION) {
      return Block.paragraph(
          "This is a demonstration. Its database ran inside Headroom, so the figure says nothing about a server.");
    }
    List<List<Caution>> kinds = Caution.byKind(alerts.without(trust.grave()));
    int left = Math.max(0, kinds.size() - most) + Caution.byKind(trust.lesser()).size();
    return section(
        "How far to trust it",
        Block.paragraph(
            level(trust)
                + (left == 0
                    ? ""
                    : " The details have " + Figures.count(left, "more warning") + ".")),
        bullets(Weight.WARNING, kinds.stream().limit(most).map(Guidance::firstOf)),
        // In the list, they would read as reasons for the level.
        group(
            Caution.byKind(trust.context()).stream()
                .map(alike -> Block.paragraph("For context: " + firstOf(alike)))));
  }

  private static String level(Trust trust) {
    return switch (trust.level()) {
      case HIGH -> "Trust is high: every check passed." + basis(trust);
      case MEDIUM -> "Trust is medium." + basis(trust);
      case NOT_ABOUT_STORAGE ->
          "The figures are for this server as a whole, and say little about its storage."
              + basis(trust);
      case ROUGH, DEMONSTRATION -> "This is a first figure, and not one to decide on.";
      case LOW -> "Trust is low: do not decide on these figures yet.";
    };
  }

  private static String basis(Trust trust) {
    if (FixedLoad.of(trust.study()).isPresent()) {
      return " The figures are from short steps at a fixed load, so the next run may differ.";
    }
    boolean several = trust.study().backends().size() > 1;
    String each = several ? " Each" : " The";
    return trust
            .margin()
            .map(margin -> Figures.wholePercent(Math.ceil(100 * margin) / 100))
            .map(margin -> each + " cutoff is known to within " + margin + ".")
            .orElse((several ? " A" : " The") + " cutoff is known only by its bounds.")
        + (trust.heldSeconds() == 0
            ? " Without a hold, the next run may differ."
            : "%s load was held for at least %s; a slowdown that comes later would not show."
                .formatted(each, Figures.time(trust.heldSeconds())));
  }

  static String firstOf(List<Caution> alike) {
    return message(alike.get(0))
        + (alike.size() == 1 ? "" : " There are " + alike.size() + " findings of this kind.");
  }

  /** The first of each kind. */
  public static Block folded(Weight weight, List<Caution> cautions) {
    return bullets(weight, Caution.byKind(cautions).stream().map(Guidance::firstOf));
  }

  /** The cautions that no alert tells. */
  public static Block untold(Weight weight, Trust trust, Alerts alerts) {
    return section(
        "Cautions",
        folded(
            weight,
            Stream.concat(alerts.without(trust.grave()).stream(), trust.lesser().stream())
                .toList()));
  }

  public static Block everyCaution(Trust trust) {
    return section(
        "Every caution",
        cautions(Weight.PLAIN, trust.grave()),
        cautions(Weight.PLAIN, trust.lesser()));
  }

  /** A run that has measured nothing has nothing to go on from. */
  public static Block resume(Study study) {
    boolean stopped =
        study.distinct(Result::status).anyMatch(status -> status != Result.Status.COMPLETE);
    return stopped && study.steps().anyMatch(step -> step.verdict() == Verdict.UNDER)
        ? Block.paragraph("Unless the workload has to change, --resume continues this run.")
        : group();
  }

  public static Block next(Trust trust) {
    Stream<String> advice = Advice.of(trust).stream().map(each -> describe(trust.study(), each));
    return section("What to try next", bullets(advice));
  }

  private static String describe(Study study, Advice advice) {
    if (advice instanceof Advice.MeasureMore more) {
      String range = DifferenceText.range(study.difference(more.rival(), more.best()));
      return "To tell %s from %s, run about %s times the repeats. Their difference is not settled%s."
          .formatted(study.label(more.best()), study.label(more.rival()), more.times(), range);
    } else if (advice instanceof Advice.CheaperAlike alike) {
      Assessment cheaper = alike.cheaper();
      Assessment best = alike.best();
      String outcome = DifferenceText.outcome(study.difference(best, cheaper));
      return "Consider %s. It costs %s against %s for %s, with %s."
          .formatted(
              study.label(cheaper),
              CostSection.price(cheaper),
              CostSection.price(best),
              study.label(best),
              outcome);
    } else if (advice instanceof Advice.WidenRange range) {
      Estimate bound = range.backend().cutoff().estimate();
      return (bound.hasLow()
              ? "Try higher loads. %s was still under the limit at %s."
              : "Try lower loads, or a higher limit. %s was already over it at %s.")
          .formatted(study.label(range.backend()), study.by().of(bound.value()));
    } else if (advice instanceof Advice.SpeedUp slow) {
      return "Make %s faster, or raise the limit. On %s it alone takes %s, and the limit is %s."
          .formatted(
              TimeSection.title(slow.statement()),
              study.label(slow.backend()),
              Figures.millis(slow.statement().sum().meanMs()),
              Figures.millis(slow.limit().limitMs()));
    } else if (advice instanceof Advice.MonitorHost host) {
      return "Give %s a `monitor` on the database's host. Its limit is not known, and that host's CPU and disks were not read."
          .formatted(study.label(host.backend()));
    } else if (advice instanceof Advice.Remove remove) {
      Assessment backend = remove.backend();
      return "%s On %s, %s. %s"
          .formatted(
              CauseText.remedy(remove.cause()),
              study.label(backend),
              new CauseText(backend.result(), backend.bottleneck()).evidence(remove.cause()),
              CauseText.isTunable(remove.cause())
                  ? "`tune` measures the gain."
                  : "The gain is not measured.");
    } else if (advice instanceof Advice.Relieve relieve) {
      Bottleneck limit = relieve.backend().bottleneck();
      return "%s On %s, %s. The gain is not measured."
          .formatted(remedy(limit.cause()), study.label(relieve.backend()), Evidence.main(limit));
    }
    if (advice instanceof Advice.TryAServer) {
      return "Measure a server of your own, in an empty database: `headroom run %s --quick`"
          .formatted(Advice.TryAServer.URL);
    }
    return advice instanceof Advice.RunInFull
        ? "Run it in full, which takes 35 to 70 minutes, for a figure to decide on."
        : "Do what each message says, and run again.";
  }

  /** For a limit that has no root cause. */
  private static String remedy(Bottleneck.Cause cause) {
    return switch (cause) {
      case DATA_WRITES -> "Try storage with faster writes, or checkpoints that are further apart.";
      case SERVER_CPU -> "Try more cores, or cheaper statements.";
      case REPLICATION -> "Try a faster replica.";
      default -> "Run the users on other machines, with agents.";
    };
  }

  public static Block cautions(Weight weight, List<Caution> cautions) {
    return bullets(weight, cautions.stream().map(Guidance::message));
  }

  public static String about(Set<String> backends, String remark) {
    return String.join(", ", backends) + ": " + remark + ".";
  }

  public static String message(Caution caution) {
    if (caution instanceof Caution.OfBackends found) {
      return about(found.backends(), found.finding().message());
    } else if (caution instanceof Caution.Incomplete incomplete) {
      Result result = incomplete.run().result();
      String name = incomplete.named() ? incomplete.run().label() + " " : "";
      String remedy =
          result.isDrill() || result.status() == Result.Status.FAILED
              ? ""
              : "; --resume continues it";
      return "The run %sis not complete (%s)%s."
          .formatted(name, Figures.word(result.status()), remedy);
    } else if (caution instanceof Caution.UnlikeSettings unlike) {
      return (unlike.onlyMethod()
              ? "The runs were measured differently: "
              : "The workloads differ, so the cutoffs are not of the same work: ")
          + unlike.paths().stream()
              .map(path -> values(path, unlike.runs()))
              .collect(joining("; ", "", "."));
    } else if (caution instanceof Caution.UnlikeConditions unlike) {
      String names = Figures.some(unlike.names());
      return switch (unlike.bearing()) {
        case DURABILITY ->
            "The backends differ in durability ("
                + names
                + "), so they do not do the same work for a commit.";
        case USED_DATA ->
            "The backends did not start from the same data (" + names + "); set `reset: true`.";
        case BESIDES_THE_STORAGE ->
            "More than the storage differs between the backends: " + names + ".";
        case SUBJECT -> "The backends differ in: " + names + ".";
      };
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
}
