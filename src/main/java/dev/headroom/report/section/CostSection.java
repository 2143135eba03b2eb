package dev.headroom.report.section;

import static dev.headroom.report.document.Block.group;

import dev.headroom.analysis.compare.Difference;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.cost.Costs;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Plan;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.document.Columns;
import dev.headroom.result.step.Telemetry;
import dev.headroom.text.Figures;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Money, energy and wear, as far as the workload gave the facts. */
public final class CostSection {
  private CostSection() {}

  public static Block all(Study study) {
    List<Costs> all =
        study.backends().stream().map(each -> new Costs(each, study.baseline())).toList();
    return Block.section(
        "Money and energy",
        all.stream().anyMatch(each -> each.watts() != null) ? energy(study, all) : group(),
        all.stream().anyMatch(each -> each.own().given().price() != null)
            ? prices(study, all)
            : group(),
        all.stream().anyMatch(each -> each.own().given().capacityBytes() != null)
            ? wear(study, all)
            : group());
  }

  private static Block energy(Study study, List<Costs> all) {
    Plan.About terms = study.baseline().result().about();
    Columns<Costs> table =
        byBackend(all)
            .number("Watts", Costs::watts)
            .text("Which were", each -> each.watts() == null ? null : source(each))
            .figure(StringUtils.capitalize(study.by().symbol()) + " per watt", CostSection::perWatt)
            .number("Watts saved", Costs::wattsSaved)
            .number("kWh saved per year", Costs::kwhSavedPerYear)
            .figure(
                "Money saved per year",
                Costs::moneySavedPerYear,
                sum -> Figures.money(terms.currency(), sum));
    List<Costs> powered = all.stream().filter(each -> each.watts() != null).toList();
    Axis watts = Axis.linear("watts");
    Chart drawn =
        Chart.bars("Power drawn", watts, powered.stream().map(each -> each.own().name()).toList())
            .layer("watts", 0, powered, each -> Optional.ofNullable(each.watts()));
    StepPlots.Figure metered = step -> Optional.ofNullable(step.telemetry()).map(Telemetry::watts);
    BigDecimal price = BigDecimal.valueOf(terms.kwhPrice());
    String kwh = terms.currency() + price.setScale(Math.max(2, price.scale())).toPlainString();
    return group(
            table.table(),
            Chart.row(drawn, StepPlots.byBackend(study, "Measured power", watts, metered)))
        .explained(
            "Savings are against %s, for a year of 8,760 hours at the power shown, with a kWh at %s. A negative saving is a cost. The load is the measured cutoff."
                .formatted(study.baseline().name(), kwh));
  }

  private static String source(Costs costs) {
    return costs.metered().map(at -> "measured at " + at.offered()).orElse("given");
  }

  private static @Nullable String perWatt(Costs costs) {
    Double load = costs.loadPerWatt();
    return load == null
        ? null
        : costs.own().cutoff().hasPointEstimate() ? Figures.number(load) : Figures.atLeast(load);
  }

  private static Block prices(Study study, List<Costs> all) {
    return byBackend(all)
        .figure("Price, given", each -> price(each.own()))
        .figure("Price per " + (study.by().hasUsers() ? "user" : "TPS"), CostSection::perLoad)
        .figure(
            "Cutoff ratio",
            each -> study.againstBaseline(each.own()).map(CostSection::ratio).orElse(null))
        .number("Price ratio", Costs::priceRatio)
        .table()
        .explained(
            "The ratios are the measured cutoff and the given price, divided by those of %s."
                .formatted(study.baseline().name()));
  }

  static @Nullable String price(Assessment each) {
    Double price = each.given().price();
    return price == null ? null : Figures.money(each.result().about().currency(), price);
  }

  private static @Nullable String perLoad(Costs costs) {
    Double price = costs.pricePerLoad();
    String currency = costs.own().result().about().currency();
    boolean exact = costs.own().cutoff().hasPointEstimate();
    return price == null
        ? null
        : exact ? Figures.money(currency, price) : Figures.moneyAtMost(currency, price);
  }

  private static String ratio(Difference found) {
    if (!found.differs()) {
      return "no difference shown";
    }
    double ratio = found.ratio();
    return found.exact()
        ? Figures.number(ratio)
        : found.higher() ? Figures.atLeast(ratio) : Figures.atMost(ratio);
  }

  private static Block wear(Study study, List<Costs> all) {
    return byBackend(all)
        .bytes("Capacity, given", each -> each.own().given().capacityBytes())
        .number("Rated DWPD, given", each -> each.own().given().dwpd())
        .part(Costs::wear)
        .load("Measured at " + study.by().symbol(), Costs.Wear::load)
        .number("Drive writes per day, data", Costs.Wear::data)
        .number("With the log", Costs.Wear::withLog)
        .part(Costs.Wear::fit)
        .text("Within its rating", CostSection::describe)
        .table()
        .explained(
            "Drive writes are the server's measured writes at the cutoff, kept up all day, divided by the capacity. RAID, a binary log and the file system add to them. A window that is shorter than the time between checkpoints can miss or overstate the data writes.");
  }

  private static String describe(Costs.Fit fit) {
    return switch (fit) {
      case WITHIN_RATING -> "yes";
      case ONLY_WITHOUT_LOG -> "only with the log elsewhere";
      case OVER_RATING -> "no";
    };
  }

  private static Columns<Costs> byBackend(List<Costs> all) {
    return Columns.of(all).text("Backend", each -> each.own().name());
  }
}
