package dev.headroom.report.section;

import static dev.headroom.report.document.Block.bullets;
import static dev.headroom.report.document.Block.folded;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.paragraph;
import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.response.StatementTimes;
import dev.headroom.analysis.response.StatementTimes.Timed;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Columns;
import dev.headroom.result.Result;
import dev.headroom.result.step.Telemetry;
import dev.headroom.text.Figures;
import java.util.stream.Stream;

/** Which of the user's statements take the time. */
public final class StatementTables {
  private static final int SHOWN = 10;

  private StatementTables() {}

  /** Empty where there is only one statement. */
  public static Block slowest(Study study) {
    Stream<StatementTimes> several =
        study.gather(StatementTimes::of).stream().filter(each -> each.statements().size() > 1);
    return section("The slowest statement", bullets(several.map(StatementTables::sentences)));
  }

  private static String sentences(StatementTimes times) {
    Timed first = times.statements().get(0);
    String share = Figures.wholePercent(first.time());
    return "%s: %s takes %s of the statements' time at %s, with %s a call."
            .formatted(times.backend(), title(first), share, times.load(), mean(first))
        + times.grewMost().map(grown -> growth(times, grown)).orElse("");
  }

  private static String growth(StatementTimes times, Timed grown) {
    String which = grown.equals(times.statements().get(0)) ? "It also" : title(grown);
    return " %s grew most with the load, from %s at %s to %s."
        .formatted(
            which, Figures.millis(requireNonNull(grown.lightMs())), times.light(), mean(grown));
  }

  private static String title(Timed statement) {
    String place = statement.facts() == null ? "" : " (" + statement.facts().place() + ")";
    return statement.key().name() + " in " + statement.key().transaction() + place;
  }

  private static String mean(Timed statement) {
    return Figures.millis(statement.sum().meanMs());
  }

  public static Block all(Study study) {
    return section(
        "Statements",
        group(study.gather(StatementTimes::of).stream().map(StatementTables::tables)));
  }

  private static Block tables(StatementTimes times) {
    return group(
        paragraph(
            times.backend()
                + " at "
                + times.load()
                + ", with the rows, times and pages of one call:"),
        table(times, times.statements().stream().limit(SHOWN)),
        folded(
            section(
                "The other statements", table(times, times.statements().stream().skip(SHOWN)))));
  }

  private static Block table(StatementTimes times, Stream<Timed> rows) {
    Columns<Timed> table =
        Columns.of(rows.toList())
            .text("Transaction", each -> each.key().transaction())
            .text("Statement", each -> each.key().name());
    table.part(Timed::facts).text("Place", Result.StatementFacts::place);
    table
        .figure("Share of time", each -> Figures.wholePercent(each.time()))
        .count("Calls", each -> each.sum().calls())
        .number("Rows", each -> each.sum().rowsPerCall())
        .number("ms", each -> each.sum().meanMs())
        .number("ms at " + times.light(), Timed::lightMs)
        .part(Timed::server)
        .number("Server's ms", Telemetry.StatementWork::meanMs)
        .number("Pages", Telemetry.StatementWork::pages)
        .number("Pages not cached", Telemetry.StatementWork::pagesRead)
        .number("Rows examined", Telemetry.StatementWork::rowsExamined);
    return table.part(Timed::facts).text("SQL", Result.StatementFacts::sql).table();
  }
}
