package dev.headroom.report;

import dev.headroom.report.Block.Paragraph;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;
import dev.headroom.result.Measurement;
import dev.headroom.result.Result;
import dev.headroom.result.Telemetry;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Money, energy and wear, as far as the workload gave the facts. */
record Economics(Lineup lineup) {
  private static final double HOURS_A_YEAR = 365 * 24;
  private static final double SECONDS_A_DAY = 24 * 3600;

  private record Power(double watts, String origin) {}

  List<Block> section() {
    List<Block> parts = Stream.of(energy(), prices(), wear()).flatMap(List::stream).toList();
    return parts.isEmpty()
        ? parts
        : Stream.concat(Stream.of(new Block.Heading(2, "Money and energy")), parts.stream())
            .toList();
  }

  private List<Block> energy() {
    List<Contender> powered =
        lineup.all().stream().filter(each -> power(each).isPresent()).toList();
    if (powered.isEmpty()) {
      return List.of();
    }
    Result.About terms = lineup.baseline().result().about();
    Chart bars =
        Chart.bars(
            "Power drawn",
            Chart.Axis.linear("watts"),
            powered.stream().map(Contender::name).toList(),
            List.of(
                new Chart.Series(
                    "watts",
                    0,
                    List.of(),
                    IntStream.range(0, powered.size())
                        .mapToObj(
                            index ->
                                Chart.Point.at(
                                    index, power(powered.get(index)).orElseThrow().watts()))
                        .toList())));
    return List.of(
        lineup.table(
            List.of(
                ">Watts",
                "Which were",
                ">Users a watt",
                ">Watts saved",
                ">kWh saved a year",
                ">Money saved a year"),
            each -> {
              Optional<Double> saved =
                  against(
                      each,
                      contender -> power(contender).map(Power::watts),
                      (base, watts) -> base - watts);
              Optional<Double> kwh = saved.map(watts -> watts * HOURS_A_YEAR / 1000);
              return List.of(
                  Cells.number(power(each).map(Power::watts)),
                  power(each).map(Power::origin).orElse(Cells.UNKNOWN),
                  power(each)
                      .map(
                          power ->
                              byUsers(
                                  each,
                                  "at least ",
                                  users -> Figures.number(users / power.watts())))
                      .orElse(Cells.UNKNOWN),
                  Cells.number(saved),
                  Cells.number(kwh),
                  kwh.map(energy -> money(terms, energy * terms.kwhPrice())).orElse(Cells.UNKNOWN));
            }),
        Chart.row(
            Stream.of(
                bars,
                Plot.byBackend(
                    lineup,
                    "Measured power against users",
                    Chart.Axis.linear("watts"),
                    step -> Optional.ofNullable(step.telemetry()).map(Telemetry::watts)))),
        new Paragraph(
            "Savings are against "
                + lineup.baseline().name()
                + ", for a year of 8,760 hours at the power shown, with a kWh at "
                + terms.currency()
                + BigDecimal.valueOf(terms.kwhPrice())
                    .setScale(Math.max(2, BigDecimal.valueOf(terms.kwhPrice()).scale()))
                    .toPlainString()
                + ". A negative saving is a cost. Users are the measured cutoff.",
            Block.Weight.ASIDE));
  }

  private static Optional<Power> power(Contender contender) {
    return contender
        .atCutoff()
        .flatMap(
            step ->
                Optional.ofNullable(step.telemetry())
                    .map(Telemetry::watts)
                    .map(
                        watts ->
                            new Power(
                                watts, "measured at " + Figures.count(step.users()) + " users")))
        .or(
            () ->
                Optional.ofNullable(contender.given().watts())
                    .map(watts -> new Power(watts, "given")));
  }

  private List<Block> prices() {
    if (lineup.all().stream().allMatch(each -> each.given().price() == null)) {
      return List.of();
    }
    return List.of(
        lineup.table(
            List.of(">Price, given", ">Price a user", ">Times faster", ">Times dearer"),
            each -> {
              Result.About terms = each.result().about();
              boolean sameMoney =
                  terms.currency().equals(lineup.baseline().result().about().currency());
              return List.of(
                  Cells.show(each.given().price(), price -> money(terms, price)),
                  Cells.show(
                      each.given().price(),
                      price -> byUsers(each, "at most ", users -> money(terms, price / users))),
                  timesFaster(each),
                  Cells.number(
                      against(
                              each,
                              contender -> Optional.ofNullable(contender.given().price()),
                              (base, price) -> price / base)
                          .filter(ratio -> sameMoney)));
            }),
        new Paragraph(
            "Times faster is the measured cutoff, and times dearer the given price, as a multiple of that of "
                + lineup.baseline().name()
                + ".",
            Block.Weight.ASIDE));
  }

  private String timesFaster(Contender contender) {
    Contrast contrast = new Contrast(lineup.baseline().cutoff(), contender.cutoff());
    if (contender.style() == 0 || contrast.finding() == Contrast.Finding.UNKNOWN) {
      return Cells.UNKNOWN;
    }
    if (!contrast.differs()) {
      return contrast.finding().words;
    }
    return (contrast.bothSharp()
            ? ""
            : contrast.finding() == Contrast.Finding.BETTER ? "at least " : "at most ")
        + Figures.number(contrast.ratio());
  }

  private List<Block> wear() {
    if (lineup.all().stream().allMatch(each -> each.given().capacityBytes() == null)) {
      return List.of();
    }
    return List.of(
        lineup.table(
            List.of(
                ">Capacity, given",
                ">Rated DWPD, given",
                ">Measured at users",
                ">Drive writes a day, data",
                ">With the log",
                "Within its rating"),
            each -> {
              Optional<Double> data = driveWrites(each, Telemetry.Server::dataWrites);
              Optional<Double> withLog =
                  data.flatMap(
                      first ->
                          driveWrites(each, Telemetry.Server::logWrites)
                              .map(second -> first + second));
              return List.of(
                  Cells.show(each.given().capacityBytes(), bytes -> Figures.bytes((double) bytes)),
                  Cells.show(each.given().dwpd(), Figures::number),
                  Cells.count(data.isEmpty() ? null : each.atCutoff().orElseThrow().users()),
                  Cells.number(data),
                  Cells.number(withLog),
                  Cells.show(
                      each.given().dwpd(),
                      rated ->
                          withLog
                              .map(
                                  both ->
                                      both <= rated
                                          ? "yes"
                                          : data.orElseThrow() <= rated
                                              ? "only with the log elsewhere"
                                              : "no")
                              .orElse(Cells.UNKNOWN)));
            }),
        new Paragraph(
            "Drive writes are the server's measured writes at the cutoff, kept up all day, over the capacity. RAID, a binary log and the "
                + "file system add to them, and a window that is shorter than the time between checkpoints can miss or overstate the data writes.",
            Block.Weight.ASIDE));
  }

  private static Optional<Double> driveWrites(
      Contender contender, Function<Telemetry.Server, Telemetry.@Nullable Flow> flow) {
    return Optional.ofNullable(contender.given().capacityBytes())
        .flatMap(
            capacity ->
                contender
                    .atCutoff()
                    .flatMap(Measurement::server)
                    .map(flow)
                    .map(Telemetry.Flow::bytesPerSecond)
                    .map(bytes -> bytes * SECONDS_A_DAY / capacity));
  }

  /** A figure of the first backend's and of another's, combined; empty for the first itself. */
  private Optional<Double> against(
      Contender contender,
      Function<Contender, Optional<Double>> figure,
      BinaryOperator<Double> combine) {
    return figure
        .apply(lineup.baseline())
        .filter(base -> contender.style() > 0)
        .flatMap(base -> figure.apply(contender).map(own -> combine.apply(base, own)));
  }

  /** A cutoff that is not sharp gives only a bound. */
  private static String byUsers(Contender contender, String bound, DoubleFunction<String> text) {
    Cutoff cutoff = contender.cutoff();
    return cutoff.outcome() == Cutoff.Outcome.INCONCLUSIVE || cutoff.least() == 0
        ? Cells.UNKNOWN
        : (cutoff.sharp() ? "" : bound) + text.apply(cutoff.least());
  }

  private static String money(Result.About terms, double amount) {
    return (amount < 0 ? "-" : "")
        + terms.currency()
        + String.format(Locale.ROOT, Math.abs(amount) < 100 ? "%,.2f" : "%,.0f", Math.abs(amount));
  }
}
