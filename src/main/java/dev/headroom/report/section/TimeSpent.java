package dev.headroom.report.section;

import static dev.headroom.report.document.Block.bullets;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.paragraph;
import static dev.headroom.report.document.Block.section;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Evidence;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.text.CautionText;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where the time went near each cutoff, and what that says of the limit. */
public final class TimeSpent {
  private TimeSpent() {}

  public static Block charts(Study study) {
    List<String> names = new ArrayList<>();
    List<Measurement> loads = new ArrayList<>();
    for (Assessment each : study.backends()) {
      Optional<Step> over = each.backend().firstOver(each.backend().run(1));
      for (Measurement load :
          Stream.concat(each.backend().atCutoff().stream(), over.stream()).toList()) {
        String verdict = load instanceof Step step ? Figures.word(step.verdict()) : "held";
        names.add(each.name() + "\n" + Figures.load(load.load()) + ", " + verdict);
        loads.add(load);
      }
    }
    Chart parts =
        Chart.bars("The mean response, by where it was spent", Axis.linear("ms"), names)
            .layer("in the database", 0, loads, part(Step.Parts::database))
            .layer("waiting for a connection", 1, loads, part(Step.Parts::connectionWait))
            .layer("generator lag", 2, loads, part(Step.Parts::generatorLag));
    Axis share = new Axis("% of busy sessions", false, 100.0, null);
    Chart sessions = Chart.bars("What the server's busy sessions were doing", share, names);
    List<Telemetry.Activity> all = List.of(Telemetry.Activity.values());
    all.forEach(each -> sessions.layer(each.title(), all.indexOf(each), loads, busy(each)));
    return Chart.row(parts, sessions)
        .explained(
            "For each backend, the hold (or else the highest step that passed) and the first step over the limit. Transactions queue for a connection whenever the server is the limit, so that wait alone does not mean that the pool is too small.");
  }

  private static Function<Measurement, Optional<Double>> part(Function<Step.Parts, Double> part) {
    return load -> Optional.ofNullable(load.partsMs()).map(part);
  }

  private static Function<Measurement, Optional<Double>> busy(Telemetry.Activity activity) {
    return load -> load.server().map(each -> each.busyShares().get(activity)).map(of -> of * 100);
  }

  public static Block bottlenecks(Study study) {
    return section(
        "What set the limit", group(study.backends().stream().map(TimeSpent::bottleneck)));
  }

  private static Block bottleneck(Assessment each) {
    Bottleneck limit = each.bottleneck();
    String at = limit.load() == null ? "." : ", at " + limit.load() + ".";
    return group(
        paragraph(each.name() + ": " + limit.cause().title() + at),
        bullets(Evidence.all(limit).stream()));
  }

  public static Block gaps(Study study) {
    Stream<String> notes =
        study.namesBy(TimeSpent::notes).entrySet().stream()
            .map(note -> CautionText.about(note.getValue(), note.getKey()));
    return section("What could not be read", bullets(Block.Weight.ASIDE, notes));
  }

  private static Stream<String> notes(Assessment each) {
    return each.backend()
        .loads()
        .flatMap(load -> Stream.ofNullable(load.telemetry()))
        .flatMap(telemetry -> telemetry.notes().stream());
  }
}
