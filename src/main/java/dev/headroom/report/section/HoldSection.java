package dev.headroom.report.section;

import static dev.headroom.report.document.Block.aside;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.document.Columns;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.Run;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.HoldFigures;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.text.Figures;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The long measurement that each cutoff comes from, in figures and over time. */
public final class HoldSection {
  private record Held(Assessment backend, Run run, Hold hold, List<Step> windows) {
    String name() {
      return backend.nameOf(run.repeat());
    }

    int binding() {
      return backend.result().bindingIndex(run.cutoff());
    }

    Limit limit() {
      return backend.result().limits().get(binding());
    }

    double minute(long second) {
      return (second - windows.get(0).firstSecond()) / 60.0;
    }
  }

  private HoldSection() {}

  public static Block summary(Study study) {
    return section("The hold", table(study, study.gather(HoldSection::held)));
  }

  public static Block all(Study study) {
    List<Held> all = study.gather(HoldSection::held);
    if (all.isEmpty()) {
      return group();
    }
    Stream<Block> each =
        Lists.partition(all, 1).stream()
            .map(one -> Chart.row(load(one), throughput(one), response(one)));
    return section(
        "The hold",
        table(study, all),
        Chart.row(load(all), response(all)),
        aside(
            "The load follows the knee, a little above and below it in turn. Single windows may be far over or under the limit: the cutoff is the load at which the whole time that was used meets it. The table has that time's means."),
        new Block.Folded("Each hold, with the time that was used shaded", group(each)));
  }

  private static Stream<Held> held(Assessment each) {
    return each.backend().runs().stream()
        .filter(run -> run.cutoff().hold() != null)
        .map(
            run ->
                new Held(
                    each,
                    run,
                    requireNonNull(run.cutoff().hold()),
                    each.backend().heldStepsOf(run.repeat())))
        .filter(held -> !held.windows.isEmpty());
  }

  private static Block table(Study study, List<Held> all) {
    Columns<Held> table = Columns.of(all).text("Backend", Held::name);
    table
        .part(Held::hold)
        .figure("Held", Hold::seconds, Figures::time)
        .figure("Used", Hold::measuredSeconds, Figures::time)
        .part(Hold::cycle)
        .text("Cycle", HoldSection::cycle);
    return table
        .ifPresent(held -> held.backend.backend().holdOf(held.run))
        .load(CutoffText.title(study.by()), HoldFigures::load)
        .number("TPS", HoldFigures::tps)
        .number("Mean ms", HoldFigures::meanMs)
        .table();
  }

  private static String cycle(Hold.Cycle cycle) {
    return Figures.time(Math.round(cycle.seconds()))
        + switch (cycle.source()) {
          case WORKLOAD -> ", given";
          case THROUGHPUT -> ", seen in the load";
          case CHECKPOINT_COUNTER -> ", checkpoints counted";
          case CHECKPOINT_SETTING -> ", checkpoint setting";
        };
  }

  private static Chart load(List<Held> holds) {
    Axis y = StepPlots.load(holds.get(0).run.cutoff().by());
    Chart chart = chart("The load", y, holds, (held, window) -> window.load());
    holds.stream()
        .flatMap(held -> Stream.ofNullable(held.run.cutoff().load()))
        .forEach(load -> chart.lineAcross(load, "cutoff " + Figures.load(load)));
    return chart;
  }

  private static Chart throughput(List<Held> holds) {
    return chart("The throughput", Axis.linear("TPS"), holds, (held, window) -> window.tps());
  }

  private static Chart response(List<Held> holds) {
    Axis y = Axis.log(holds.get(0).limit().label() + " response, ms");
    Chart chart =
        chart("The response", y, holds, (held, step) -> step.limits().get(held.binding()).ms());
    holds.forEach(held -> chart.lineAcross(held.limit().limitMs(), "limit"));
    return chart;
  }

  /** A level for each window, with a gap for an invalid one and for the time before a resume. */
  private static Chart chart(
      String what, Axis y, List<Held> holds, BiFunction<Held, Step, @Nullable Double> figure) {
    String title = what + " in the hold" + (holds.size() == 1 ? " of " + holds.get(0).name() : "");
    Chart chart = Chart.lines(title, Axis.linear("minutes of the hold"), y);
    for (Held held : holds) {
      Chart.Series series = chart.add(held.name(), held.backend.position());
      long end = held.windows.get(0).firstSecond();
      for (Step window : held.windows) {
        if (window.firstSecond() > end) {
          series.lineTo(held.minute(end), null);
        }
        Double value = window.verdict() == Verdict.INVALID ? null : figure.apply(held, window);
        end = window.endSecond();
        series.lineTo(held.minute(window.firstSecond()), value);
        series.lineTo(held.minute(end), value);
      }
      if (holds.size() == 1) {
        chart.shade(held.minute(held.hold.firstSecond()), held.minute(end));
      }
    }
    return chart;
  }
}
