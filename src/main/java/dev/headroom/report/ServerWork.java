package dev.headroom.report;

import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Figures;
import dev.headroom.result.Measurement;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Telemetry.Activity;
import dev.headroom.result.Telemetry.Flow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the time went near each cutoff, and how much I/O it took to get there. */
record ServerWork(Lineup lineup) {
  private record Bar(String name, Measurement step) {}

  List<Block> time() {
    List<Bar> bars =
        lineup.all().stream()
            .flatMap(
                each ->
                    Stream.concat(
                            each.atCutoff().stream(),
                            each.backend().firstOver(each.backend().run(1)).stream())
                        .map(
                            step ->
                                new Bar(
                                    each.name()
                                        + "\n"
                                        + Figures.count(step.users())
                                        + ", "
                                        + (step instanceof Step window
                                            ? Figures.word(window.verdict())
                                            : "held"),
                                    step)))
            .toList();
    List<String> names = bars.stream().map(Bar::name).toList();
    Chart response =
        Chart.bars(
            "The mean response, by where it was spent",
            Axis.linear("ms"),
            names,
            List.of(
                stack(
                    "in the database",
                    0,
                    bars,
                    step -> Optional.ofNullable(step.partsMs()).map(Step.Parts::database)),
                stack(
                    "waiting for a connection",
                    1,
                    bars,
                    step -> Optional.ofNullable(step.partsMs()).map(Step.Parts::connectionWait)),
                stack(
                    "generator lag",
                    2,
                    bars,
                    step -> Optional.ofNullable(step.partsMs()).map(Step.Parts::generatorLag))));
    List<Activity> activities = List.of(Activity.values());
    Chart sessions =
        Chart.bars(
            "What the server's busy sessions were doing",
            new Axis("% of busy sessions", false, 100.0),
            names,
            activities.stream()
                .map(
                    activity ->
                        stack(
                            activity.title(),
                            activities.indexOf(activity),
                            bars,
                            step ->
                                step.server()
                                    .map(server -> server.busyShares().get(activity))
                                    .map(share -> share * 100)))
                .filter(series -> !series.points().isEmpty())
                .toList());
    return List.of(
        new Heading(2, "Where the time went"),
        Chart.row(Stream.of(response, sessions)),
        new Paragraph(
            "For each backend, the hold (or else the highest step that passed) and the first step over the limit. Users queue for a connection whenever the "
                + "server is the limit, so that wait alone does not mean that the pool is too small.",
            Block.Weight.ASIDE));
  }

  private static Chart.Series stack(
      String name, int style, List<Bar> bars, Function<Measurement, Optional<Double>> figure) {
    return new Chart.Series(
        name,
        style,
        List.of(),
        IntStream.range(0, bars.size())
            .boxed()
            .flatMap(
                index ->
                    figure
                        .apply(bars.get(index).step())
                        .map(value -> Chart.Point.at(index, value))
                        .stream())
            .toList());
  }

  List<Block> io() {
    List<Block> blocks = new ArrayList<>(List.of(new Heading(2, "IOPS for a thousand users")));
    if (lineup.all().stream()
        .anyMatch(
            each ->
                each.atCutoff()
                    .flatMap(step -> rate(step, Telemetry.Server::dataReads))
                    .isPresent())) {
      blocks.add(
          lineup.table(
              List.of(
                  ">Measured at users",
                  ">Data reads",
                  ">Data writes",
                  ">Log writes",
                  ">All three",
                  ">All the host's disks"),
              each ->
                  each.atCutoff()
                      .map(ServerWork::perThousand)
                      .orElse(Collections.nCopies(6, Cells.UNKNOWN))));
      blocks.add(
          Chart.row(
              Stream.of(
                  Plot.byBackend(
                      lineup,
                      "Data reads against users",
                      Axis.linear("reads a second"),
                      step -> rate(step, Telemetry.Server::dataReads)),
                  Plot.byBackend(
                      lineup,
                      "Time for a data read",
                      Axis.log("mean, ms"),
                      step -> step.server().map(Telemetry.Server::dataReads).map(Flow::meanMs)))));
      blocks.add(
          new Paragraph(
              "Operations a second in the hold, or else at the highest step that passed, for each thousand of its users. They hold for this data and this much memory. "
                  + "Data and log are as the server counts them: a server that works through the system's file cache, as PostgreSQL does, "
                  + "counts reads that the cache served and writes that it merged.",
              Block.Weight.ASIDE));
    } else {
      blocks.add(new Paragraph("No step that passed has figures on the server's I/O."));
    }
    blocks.add(gaps());
    return blocks;
  }

  /** What could not be read, and why. */
  Block.Bullets gaps() {
    return new Block.Bullets(
        Cautions.about(lineup, ServerWork::notes).toList(), Block.Weight.ASIDE);
  }

  private static Stream<String> notes(Contender contender) {
    return Stream.<Measurement>concat(
            contender.steps().stream(), contender.backend().holds().stream())
        .flatMap(step -> Stream.ofNullable(step.telemetry()))
        .flatMap(telemetry -> telemetry.notes().stream());
  }

  private static List<String> perThousand(Measurement step) {
    Optional<Double> reads = rate(step, Telemetry.Server::dataReads);
    Optional<Double> writes = rate(step, Telemetry.Server::dataWrites);
    Optional<Double> log = rate(step, Telemetry.Server::logWrites);
    Optional<Double> all =
        reads.flatMap(first -> writes.flatMap(second -> log.map(third -> first + second + third)));
    Optional<Double> disks =
        overDisks(step, disk -> disk.readsPerSecond() + disk.writesPerSecond());
    return Stream.concat(
            Stream.of(Figures.count(step.users())),
            Stream.of(reads, writes, log, all, disks)
                .map(rate -> Cells.number(rate.map(value -> value * 1000 / step.users()))))
        .toList();
  }

  static Optional<Double> rate(Measurement step, Function<Telemetry.Server, @Nullable Flow> flow) {
    return step.server().map(flow).map(Flow::perSecond);
  }

  static Optional<Double> overDisks(Measurement step, ToDoubleFunction<Telemetry.Disk> figure) {
    return step.host()
        .map(Telemetry.Host::disks)
        .filter(disks -> !disks.isEmpty())
        .map(disks -> disks.stream().mapToDouble(figure).sum());
  }
}
