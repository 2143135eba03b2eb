package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.Contrast;
import dev.headroom.analysis.PowerDraw;
import dev.headroom.analysis.Wear;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Plan;
import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Telemetry;
import dev.headroom.text.Figures;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Money, energy and wear, as far as the workload gave the facts. */
record Economics(ComparedResults results) {
  Block all() {
    return section("Money and energy", energy(), prices(), wear());
  }

  private Block energy() {
    List<ComparedBackend> powered =
        results.backends().stream().filter(each -> watts(each).isPresent()).toList();
    if (powered.isEmpty()) {
      return Block.group();
    }
    Plan.About terms = results.baseline().result().about();
    Columns<ComparedBackend> table = Columns.byBackend(results);
    table
        .ifPresent(PowerDraw::of)
        .number("Watts", PowerDraw::watts)
        .text(
            "Which were",
            power -> power.measuredAt() == null ? "given" : "measured at " + power.measuredAt());
    table.figure((byUsers() ? "Users" : "TPS") + " per watt", Economics::loadPerWatt);
    table
        .ifPresent(each -> against(each, Economics::watts, (base, own) -> base - own))
        .number("Watts saved", saved -> saved)
        .part(PowerDraw::kwhPerYear)
        .number("kWh saved per year", kwh -> kwh)
        .figure(
            "Money saved per year", kwh -> Figures.money(terms.currency(), kwh * terms.kwhPrice()));
    BigDecimal price = BigDecimal.valueOf(terms.kwhPrice());
    return Block.group(
        table.table(),
        Chart.row(
            Chart.bars(
                "Power drawn",
                Axis.linear("watts"),
                powered.stream().map(ComparedBackend::name).toList(),
                List.of(Plot.bars("watts", 0, powered, Economics::watts))),
            Plot.byBackend(
                results,
                Plot.against("Measured power", results),
                Axis.linear("watts"),
                step -> Optional.ofNullable(step.telemetry()).map(Telemetry::watts))),
        aside(
            "Savings are against %s, for a year of 8,760 hours at the power shown, with a kWh at %s%s. A negative saving is a cost. The load is the measured cutoff."
                .formatted(
                    results.baseline().name(),
                    terms.currency(),
                    price.setScale(Math.max(2, price.scale())).toPlainString())));
  }

  private boolean byUsers() {
    return results.by() == LoadUnit.USERS;
  }

  private Block prices() {
    if (results.backends().stream().allMatch(each -> price(each).isEmpty())) {
      return Block.group();
    }
    Columns<ComparedBackend> table =
        Columns.byBackend(results)
            .figure(
                "Price, given", each -> price(each).map(price -> money(each, price)).orElse(null))
            .figure("Price per " + (byUsers() ? "user" : "TPS"), Economics::pricePerLoad);
    table.ifPresent(results::againstBaseline).figure("Cutoff ratio", Economics::ratio);
    table
        .ifPresent(
            each ->
                against(each, Economics::price, (base, own) -> own / base)
                    .filter(ratio -> currency(each).equals(currency(results.baseline()))))
        .number("Price ratio", ratio -> ratio);
    return Block.group(
        table.table(),
        aside(
            "The ratios are the measured cutoff and the given price, divided by those of %s."
                .formatted(results.baseline().name())));
  }

  private static String ratio(Contrast contrast) {
    if (!contrast.differs()) {
      return CutoffText.difference(contrast);
    }
    double ratio = contrast.ratio();
    return contrast.bothSharp()
        ? Figures.number(ratio)
        : contrast.better() ? Figures.atLeast(ratio) : Figures.atMost(ratio);
  }

  private Block wear() {
    if (results.backends().stream().allMatch(each -> each.given().capacityBytes() == null)) {
      return Block.group();
    }
    Columns<ComparedBackend> table =
        Columns.byBackend(results)
            .bytes("Capacity, given", each -> each.given().capacityBytes())
            .number("Rated DWPD, given", each -> each.given().dwpd());
    table
        .ifPresent(Wear::of)
        .load("Measured at " + results.by().symbol(), Wear::load)
        .number("Drive writes per day, data", Wear::data)
        .number("With the log", Wear::withLog)
        .ifPresent(Wear::fit)
        .text("Within its rating", Economics::describe);
    return Block.group(
        table.table(),
        aside(
            "Drive writes are the server's measured writes at the cutoff, kept up all day, divided by the capacity. RAID, a binary log and the file system add to them. A window that is shorter than the time between checkpoints can miss or overstate the data writes."));
  }

  private static String describe(Wear.Fit fit) {
    return switch (fit) {
      case WITHIN_RATING -> "yes";
      case ONLY_WITHOUT_LOG -> "only with the log elsewhere";
      case OVER_RATING -> "no";
    };
  }

  private static Optional<Double> watts(ComparedBackend compared) {
    return PowerDraw.of(compared).map(PowerDraw::watts);
  }

  private static Optional<Double> price(ComparedBackend compared) {
    return Optional.ofNullable(compared.given().price());
  }

  private static String currency(ComparedBackend compared) {
    return compared.result().about().currency();
  }

  private static String money(ComparedBackend compared, double amount) {
    return Figures.money(currency(compared), amount);
  }

  /** A figure of the baseline's and of another's, combined; empty for the baseline itself. */
  private Optional<Double> against(
      ComparedBackend other,
      Function<ComparedBackend, Optional<Double>> figure,
      BinaryOperator<Double> combine) {
    return figure
        .apply(results.baseline())
        .filter(base -> other.position() > 0)
        .flatMap(base -> figure.apply(other).map(own -> combine.apply(base, own)));
  }

  /** A cutoff that is not sharp gives only a bound, here and for the price. */
  private static @Nullable String loadPerWatt(ComparedBackend compared) {
    return compared
        .cutoff()
        .served()
        .flatMap(load -> watts(compared).map(watts -> load / watts))
        .map(each -> compared.cutoff().sharp() ? Figures.number(each) : Figures.atLeast(each))
        .orElse(null);
  }

  private static @Nullable String pricePerLoad(ComparedBackend compared) {
    return compared
        .cutoff()
        .served()
        .flatMap(load -> price(compared).map(price -> price / load))
        .map(
            each ->
                compared.cutoff().sharp()
                    ? money(compared, each)
                    : Figures.moneyAtMost(currency(compared), each))
        .orElse(null);
  }
}
