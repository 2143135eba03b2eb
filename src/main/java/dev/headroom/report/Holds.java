package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Hold;
import dev.headroom.result.HoldFigures;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The long measurement that each cutoff comes from, in figures and over time. */
record Holds(ComparedResults results) {
  private static final Axis MINUTES = Axis.linear("minutes of the hold");

  private record Held(ComparedBackend compared, Run run, Hold hold, List<Step> windows) {
    String name() {
      return compared.nameOf(run.repeat());
    }

    double minute(long second) {
      return (second - windows.get(0).firstSecond()) / 60.0;
    }
  }

  private record Charts(Chart load, Chart throughput, Chart response) {}

  Block summary() {
    return summary(held());
  }

  private Block summary(List<Held> all) {
    Columns<Held> table = Columns.of(all).text("Backend", Held::name);
    table
        .part(Held::hold)
        .figure("Held", Hold::seconds, Figures::time)
        .figure("Used", Hold::measuredSeconds, Figures::time)
        .part(Hold::cycle)
        .text("Cycle", Holds::cycle);
    table
        .ifPresent(held -> held.compared.backend().holdOf(held.run))
        .load(CutoffText.title(results.by()), HoldFigures::load)
        .number("TPS", HoldFigures::tps)
        .number("Mean ms", HoldFigures::meanMs);
    return all.isEmpty() ? Block.group() : section("The hold", table.table());
  }

  Block all() {
    List<Held> all = held();
    if (all.isEmpty()) {
      return Block.group();
    }
    List<Charts> each = all.stream().map(Holds::charts).toList();
    return Block.group(
        summary(all),
        Chart.row(
            together("The load", each, Charts::load),
            together("The response", each, Charts::response)),
        aside(
            "The load follows the knee, a little above and below it in turn. Single windows may be far over or under the limit: the cutoff is the load at which the whole time that was used meets it. The table has that time's means."),
        new Block.Folded(
            "Each hold, with the time that was used shaded",
            Block.group(
                each.stream()
                    .map(
                        charts ->
                            Chart.row(charts.load(), charts.throughput(), charts.response())))));
  }

  /** The same chart of every hold, in one. */
  private static Chart together(String title, List<Charts> holds, Function<Charts, Chart> which) {
    List<Chart> charts = holds.stream().map(which).toList();
    return Chart.lines(
        title + " in the hold",
        MINUTES,
        charts.get(0).y(),
        charts.stream().flatMap(chart -> chart.series().stream()).toList(),
        charts.stream()
            .flatMap(chart -> chart.marks().stream())
            .filter(mark -> mark.x() == null)
            .distinct()
            .toList());
  }

  private List<Held> held() {
    List<Held> all = new ArrayList<>();
    for (ComparedBackend each : results.backends()) {
      for (Run run : each.backend().runs()) {
        Hold hold = run.cutoff().hold();
        List<Step> windows = each.backend().heldStepsOf(run.repeat());
        if (hold != null && !windows.isEmpty()) {
          all.add(new Held(each, run, hold, windows));
        }
      }
    }
    return all;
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

  private static Charts charts(Held held) {
    int index = held.compared().result().bindingIndex(held.run().cutoff());
    Limit criterion = held.compared().result().limits().get(index);
    LoadUnit by = held.run().cutoff().by();
    Stream<Mark> cutoff =
        Stream.ofNullable(held.run().cutoff().load())
            .map(load -> Mark.across(load, "cutoff " + Figures.load(load)));
    return new Charts(
        chart(held, CutoffText.title(by) + " held on ", Plot.load(by), Step::load, cutoff),
        chart(held, "Throughput held by ", Axis.linear("TPS"), Step::tps, Stream.empty()),
        chart(
            held,
            "Response in the hold of ",
            Axis.log(criterion.label() + " response, ms"),
            window -> window.judged().get(index).ms(),
            Stream.of(Mark.across(criterion.limitMs(), "limit"))));
  }

  /** A level for each window, with a gap for an invalid one and for the time before a resume. */
  private static Chart chart(
      Held held,
      String title,
      Axis y,
      Function<Step, @Nullable Double> figure,
      Stream<Mark> marks) {
    List<List<@Nullable Double>> line = new ArrayList<>();
    long end = held.windows().get(0).firstSecond();
    for (Step window : held.windows()) {
      if (window.firstSecond() > end) {
        line.add(Chart.pair(held.minute(end), null));
      }
      Double value = window.verdict() == Verdict.INVALID ? null : figure.apply(window);
      end = window.endSecond();
      line.add(Chart.pair(held.minute(window.firstSecond()), value));
      line.add(Chart.pair(held.minute(end), value));
    }
    Mark used = Mark.band(held.minute(held.hold().firstSecond()), held.minute(end), null);
    return Chart.lines(
        title + held.name(),
        MINUTES,
        y,
        List.of(new Chart.Series(held.name(), held.compared().position(), line, List.of())),
        Stream.concat(Stream.of(used), marks).toList());
  }
}
