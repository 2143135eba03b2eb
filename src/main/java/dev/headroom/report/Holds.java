package dev.headroom.report;

import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Figures;
import dev.headroom.result.Hold;
import dev.headroom.result.HoldFigures;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The long measurement that each cutoff comes from, in figures and over time. */
record Holds(Lineup lineup) {
  private static final Axis MINUTES = Axis.linear("minutes of the hold");

  private record Held(Contender contender, Run run, Hold hold, List<Step> windows) {
    String name() {
      return contender.nameOf(run.repeat());
    }

    double minute(long second) {
      return (second - windows.get(0).firstSecond()) / 60.0;
    }
  }

  List<Block> summary() {
    List<Block.Row> rows = all().stream().map(Holds::row).toList();
    return rows.isEmpty()
        ? List.of()
        : List.of(
            new Block.Heading(2, "The hold"),
            Cells.table(
                "Backend", List.of(">Held", ">Used", "Cycle", ">Users", ">TPS", ">Mean ms"), rows));
  }

  List<Block> section() {
    List<Block> blocks = new ArrayList<>(summary());
    all().forEach(held -> blocks.add(charts(held)));
    if (!blocks.isEmpty()) {
      blocks.add(
          new Block.Paragraph(
              "The load follows the knee, a little above and below it in turn. The shaded time was used for the answer, and the table has its means. "
                  + "Single windows may be far over or under the limit: the cutoff is the load at which that whole time meets it.",
              Block.Weight.ASIDE));
    }
    return blocks;
  }

  private List<Held> all() {
    List<Held> all = new ArrayList<>();
    for (Contender each : lineup.all()) {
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

  private static Block.Row row(Held held) {
    Optional<HoldFigures> figures = held.contender().backend().holdOf(held.run());
    return Block.Row.of(
        held.name(),
        Stream.of(
            Figures.time(held.hold().seconds()),
            Figures.time(held.hold().measuredSeconds()),
            Cells.show(held.hold().cycle(), Holds::cycle),
            Cells.count(figures.map(HoldFigures::users).orElse(null)),
            Cells.number(figures.map(HoldFigures::tps)),
            Cells.number(figures.map(HoldFigures::meanMs))));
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

  private static Block charts(Held held) {
    Result.Criterion criterion = held.contender().result().criterion();
    Stream<Mark> cutoff =
        Stream.ofNullable(held.run().cutoff().users())
            .map(users -> Mark.across(users, "cutoff " + Figures.count(users)));
    return Chart.row(
        Stream.of(
            chart(
                held,
                "Users held on ",
                Axis.linear("users"),
                window -> (double) window.users(),
                cutoff),
            chart(held, "Throughput held by ", Axis.linear("TPS"), Step::tps, Stream.empty()),
            chart(
                held,
                "Response in the hold of ",
                Axis.log(criterion.label() + " response, ms"),
                Step::judgedMs,
                Stream.of(Mark.across(criterion.limitMs(), "limit")))));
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
        List.of(new Chart.Series(held.name(), held.contender().style(), line, List.of())),
        Stream.concat(Stream.of(used), marks).toList());
  }
}
