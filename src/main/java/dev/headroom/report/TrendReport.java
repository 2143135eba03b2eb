package dev.headroom.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.headroom.analysis.Figure;
import dev.headroom.analysis.Gate;
import dev.headroom.analysis.Trend;
import dev.headroom.analysis.TrendLine;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Many runs in the order of time. */
public record TrendReport(Trend trend, List<Gate> gates) implements Document {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final int MOST_IN_TEXT = 30;

  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(
        table(MOST_IN_TEXT), changes(), leftOut(), GateText.section(gates), headline());
  }

  @Override
  public String markdown() {
    return TextFormat.MARKDOWN.render(
        new Block.Heading(1, title()),
        headline(),
        GateText.section(gates),
        changes(),
        leftOut(),
        new Block.Folded("The runs", table(MOST_IN_TEXT)));
  }

  @Override
  public String html() {
    return Html.render(
        title(),
        Block.group(
            new Block.Heading(1, title()),
            headline(),
            trend.leftOut().isEmpty()
                ? Block.group()
                : Block.aside("Left out: " + trend.leftOut().size() + ". The details say why."),
            charts(),
            GateText.section(gates)),
        Block.group(
            changes(),
            Block.section(
                "Details",
                Block.folded(leftOut()),
                new Block.Folded("Every run", table(Integer.MAX_VALUE)))));
  }

  private String title() {
    return "Trend of " + trend.latest().result().name();
  }

  private Block headline() {
    String sentence =
        trend
            .worst()
            .map(
                worst ->
                    "Over %s runs, the %s of %s is now %s."
                        .formatted(
                            trend.runs().size(),
                            DropText.title(worst.getValue().figure()),
                            worst.getKey(),
                            DropText.of(worst.getValue())))
            .orElse("The latest run cannot be compared with an earlier one.");
    return new Block.Paragraph(sentence, Block.Weight.ANSWER);
  }

  private Block table(int most) {
    int count = trend.runs().size();
    List<Trend.Change> changes = trend.changes();
    Columns<Integer> table =
        Columns.of(IntStream.range(Math.max(0, count - most), count).boxed().toList())
            .text("Started, UTC", this::time)
            .text("Run", run -> trend.runs().get(run).label());
    trend
        .series()
        .forEach(
            series ->
                table
                    .ifPresent(series::in)
                    .figure(name(series), value -> DropText.value(series.figure(), value)));
    table.text(
        "Changed",
        run ->
            Strings.emptyToNull(
                changes.stream()
                    .filter(change -> change.run() == run)
                    .map(Trend.Change::name)
                    .distinct()
                    .collect(joining(", "))));
    return Block.group(
        count > most
            ? Block.aside("The latest %s of %s runs. The report has all.".formatted(most, count))
            : Block.group(),
        table.table());
  }

  private static String name(TrendLine series) {
    return series.backend() + ": " + DropText.title(series.figure());
  }

  private String time(int run) {
    return TIME.format(trend.runs().get(run).result().started());
  }

  private Block charts() {
    List<String> times = IntStream.range(0, trend.runs().size()).mapToObj(this::time).toList();
    List<Chart.Mark> marks =
        trend.changes().stream()
            .collect(groupingBy(Trend.Change::run, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(
                some ->
                    new Chart.Mark(
                        (double) some.get(0).run(),
                        null,
                        null,
                        some.size() > 1 ? some.size() + " changes" : some.get(0).name(),
                        null))
            .toList();
    List<Chart> charts = new ArrayList<>();
    trend.series().stream()
        .collect(groupingBy(TrendLine::figure, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (figure, all) -> {
              Chart.Axis y =
                  figure.kind() == Figure.Kind.CUTOFF
                      ? Plot.load(trend.latest().result().by())
                      : Chart.Axis.linear(figure.kind() == Figure.Kind.RESPONSE ? "ms" : "TPS");
              List<Chart.Series> lines =
                  IntStream.range(0, all.size())
                      .mapToObj(
                          style ->
                              Plot.through(
                                  all.get(style).backend(),
                                  style,
                                  all.get(style).points().stream()
                                      .map(point -> point(figure, point))
                                      .toList()))
                      .toList();
              charts.add(
                  Chart.lines(
                      StringUtils.capitalize(DropText.title(figure)) + " in each run",
                      Chart.Axis.named("started, UTC", times),
                      y,
                      lines,
                      marks));
            });
    return Chart.row(charts.stream());
  }

  private Chart.Point point(Figure figure, TrendLine.Point point) {
    Figure.Value value = point.value();
    return new Chart.Point(
        point.run(),
        value.value(),
        Double.isFinite(value.high()) ? new Chart.Range(value.low(), value.high()) : null,
        value.exact() ? Chart.Look.SOUND : Chart.Look.UNSETTLED,
        trend.runs().get(point.run()).label() + ": " + DropText.value(figure, value));
  }

  private Block changes() {
    return Block.section(
        "What changed",
        Block.bullets(
            trend.changes().stream()
                .map(
                    change ->
                        "%s, on %s: %s went from %s to %s."
                            .formatted(
                                time(change.run()),
                                change.backend(),
                                change.name(),
                                change.before(),
                                change.now()))));
  }

  private Block leftOut() {
    return Block.section(
        "Left out", Block.bullets(trend.leftOut().stream().map(TrendReport::describe)));
  }

  private static String describe(Trend.LeftOut run) {
    if (run instanceof Trend.LeftOut.Unlike unlike) {
      return "%s has another workload: it differs in %s."
          .formatted(unlike.run(), CautionText.some(unlike.settings()));
    }
    return run instanceof Trend.LeftOut.Unsound unsound
        ? "%s, for %s: it has no answer, did not finish, or lost commits."
            .formatted(unsound.run(), unsound.backend())
        : ((Trend.LeftOut.Damaged) run).problem() + ".";
  }
}
