package dev.headroom.importer.traffic;

import dev.headroom.config.model.Protocol;
import dev.headroom.importer.traffic.StatisticsExport.Identity;
import dev.headroom.importer.traffic.StatisticsExport.Row;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.Tokenizer;
import dev.headroom.sql.literal.LiteralScanner;
import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.Timestamps;
import dev.headroom.text.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads one or two exports of a server's statistics on its statements. Throws {@link
 * BadInputException}.
 */
public final class StatisticsFiles {

  private static final Pattern ANY_ROW =
      Pattern.compile("(?i)(\\(([^()]*+)\\) values )\\(\\.\\.\\.\\)(?: /\\* ?, \\.\\.\\. \\*/)?");

  /** A statement whose values are unknown. {@code rows} are those of all its calls, or NaN. */
  public record Counted(LoggedTransaction.Call call, long calls, double rows) {}

  public record Read(
      EngineLogs engine, String title, int files, List<Counted> statements, LogCounts counts) {}

  /** A row's calls between the exports. */
  private record Entry(Identity key, Row row, LiteralScanner.Scanned scanned, Shape shape) {}

  private StatisticsFiles() {}

  /** Empty if the first file is no such export. */
  public static Optional<Read> read(List<Path> files, ImportOptions options) {
    StatisticsExport first = StatisticsExport.of(files.get(0)).orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    if (files.size() > 2) {
      throw new BadInputException(
          "give at most two exports of statistics: one from the start of a busy time, and one from its end");
    }
    requireChoosable(first, options);
    Syntax syntax = first.engine().syntax();
    ShapeClassifier shapes = new ShapeClassifier(first.engine(), List.of());
    List<Entry> entries = new ArrayList<>();
    (files.size() == 1 ? first.rows() : between(first.rows(), like(first, files.get(1)).rows()))
        .forEach(
            (key, row) -> {
              LiteralScanner.Scanned scanned = scan(key.text(), syntax);
              entries.add(new Entry(key, row, scanned, shapes.of(scanned.shape())));
            });
    LogCounts counts = new LogCounts(options);
    requireVisible(entries, counts, first);
    Predicate<Entry> mayBeCut = mayBeCut(entries, syntax);
    Map<Shape, Counted> statements = new LinkedHashMap<>();
    for (Entry entry : entries) {
      long calls = entry.row.calls();
      if (!counts.databases.admits(entry.key.database())) {
        counts.omit(Omission.OTHER_DATABASE, calls);
      } else if (entry.key.text().equals(first.columns().hidden())) {
        counts.omit(Omission.UNREADABLE, calls);
      } else if (mayBeCut.test(entry)) {
        counts.omit(Omission.PARTIAL, calls);
      } else if (entry.shape instanceof Shape.Work work && calls > 0) {
        LoggedTransaction.Call call =
            new LoggedTransaction.Call(
                work,
                entry.scanned.values(),
                Protocol.PREPARED,
                Timestamps.UNKNOWN,
                entry.scanned.tag());
        statements.merge(
            work,
            new Counted(call, calls, entry.row.rows()),
            (one, other) ->
                new Counted(
                    one.calls >= other.calls ? one.call : other.call,
                    one.calls + other.calls,
                    one.rows + other.rows));
      } else if (!(entry.shape instanceof Shape.Begin || entry.shape instanceof Shape.End)) {
        counts.omit(entry.shape instanceof Omission why ? why : Omission.SETTINGS, calls);
      }
    }
    List<Counted> sorted =
        statements.values().stream().sorted(Comparator.comparingLong(each -> -each.calls)).toList();
    return Optional.of(
        new Read(first.engine(), first.columns().title(), files.size(), sorted, counts));
  }

  private static void requireChoosable(StatisticsExport export, ImportOptions options) {
    if (!options.users().isEmpty()) {
      throw new BadInputException(
          "statistics do not name their users; leave out --user, and export only that user's rows");
    }
    if (!options.databases().isEmpty() && !export.has(export.columns().database())) {
      throw new BadInputException(
          "%s has no column %s for --database to choose by; export that too, or only that database's rows"
              .formatted(export.file(), export.columns().database()));
    }
  }

  private static StatisticsExport like(StatisticsExport first, Path file) {
    StatisticsExport second =
        StatisticsExport.of(file)
            .filter(own -> own.columns().equals(first.columns()))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s is no export of %s, as the file before it is; name two such exports"
                            .formatted(file, first.columns().title())));
    if (!second.optionalColumns().equals(first.optionalColumns())) {
      throw new BadInputException(
          "%s and %s have different columns, so their rows cannot be paired; export both with the same query"
              .formatted(first.file(), file));
    }
    return second;
  }

  /** The export with more calls is the later one. */
  private static Map<Identity, Row> between(Map<Identity, Row> one, Map<Identity, Row> other) {
    ToLongFunction<Map<Identity, Row>> calls =
        all -> all.values().stream().mapToLong(Row::calls).sum();
    if (calls.applyAsLong(one) > calls.applyAsLong(other)) {
      return between(other, one);
    }
    Map<Identity, Row> since = new LinkedHashMap<>(other);
    // A server that is short of room forgets a statement, and counts it again from 0.
    one.forEach(
        (key, before) ->
            since.computeIfPresent(
                key,
                (same, row) ->
                    before.calls() > row.calls()
                        ? row
                        : new Row(
                            row.calls() - before.calls(),
                            row.rows() - before.rows(),
                            row.atEnd())));
    return since;
  }

  private static void requireVisible(
      List<Entry> entries, LogCounts counts, StatisticsExport export) {
    Map<Boolean, Long> byHidden =
        entries.stream()
            .filter(each -> counts.databases.admits(each.key.database()))
            .collect(
                Collectors.partitioningBy(
                    each -> each.key.text().equals(export.columns().hidden()),
                    Collectors.summingLong(each -> each.row.calls())));
    if (byHidden.getOrDefault(true, 0L) > byHidden.getOrDefault(false, 0L)) {
      throw new BadInputException(
          "%s has %s in place of most statements; export it as %s"
              .formatted(export.file(), export.columns().hidden(), export.columns().seer()));
    }
  }

  /**
   * People export {@code left(query, 60)}, and the start of a statement may be valid SQL. So if one
   * of the longest texts is visibly cut, none of them is trusted, nor a change of all rows.
   */
  private static Predicate<Entry> mayBeCut(List<Entry> entries, Syntax syntax) {
    int longest = entries.stream().mapToInt(each -> each.key.text().length()).max().orElse(0);
    // A text that was cut after a space has lost that too.
    Predicate<Entry> isLongest = each -> each.key.text().length() >= longest - 1;
    boolean shortened =
        entries.stream().filter(isLongest).anyMatch(each -> each.shape == Omission.PARTIAL);
    PartialStatements partial = new PartialStatements(syntax);
    return each ->
        each.shape instanceof Shape.Work work
            && ((shortened && isLongest.test(each))
                || partial.mayBePart(work, shortened)
                || (each.row.atEnd() && !work.reads()));
  }

  /**
   * A 1 stands for each value. A digest has {@code (...)} for a list or a row, and spaces between
   * all words.
   */
  private static LiteralScanner.Scanned scan(String text, Syntax syntax) {
    String rows =
        ANY_ROW
            .matcher(text)
            .replaceFirst(
                row ->
                    Matcher.quoteReplacement(
                        row.group(1)
                            + "("
                            + "?, ".repeat(StringUtils.countMatches(row.group(2), ','))
                            + "?)"));
    String sql =
        syntax.has(Syntax.Trait.BACKSLASHES)
            ? rows.replace("(...)", "(?, ?)")
                .replace("?, ...", "?, ?")
                .replace(" . ", ".")
                .replace("@ ", "@")
                .replaceAll("(?<=[A-Z]) \\(", "(")
                .replace("DISTINCTROW", "DISTINCT")
            : rows;
    String filled =
        Tokenizer.rewrite(
            sql,
            syntax,
            token ->
                token.kind() == Token.Kind.PLACEHOLDER
                        || (token.text().equals("?") && syntax.has(Syntax.Trait.BACKSLASHES))
                    ? "1"
                    : token.text());
    return LiteralScanner.scan(filled, List.of(), syntax).stream()
        .findFirst()
        .orElse(new LiteralScanner.Scanned(null, List.of(), ""));
  }
}
