package dev.headroom.importer.fit;

import static java.util.Comparator.comparing;

import com.google.common.collect.Lists;
import dev.headroom.importer.traffic.LoggedTransaction;
import dev.headroom.importer.traffic.LoggedTransaction.Call;
import dev.headroom.importer.traffic.Repetition;
import dev.headroom.importer.traffic.Shape;
import dev.headroom.importer.traffic.ShapeClassifier;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.literal.LiteralScanner;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.sql.parse.UseReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The statements of one type in sections, with the sampled values of each.
 *
 * @param sample in the order of time
 */
public record TypeLayout(List<LoggedTransaction> sample, List<Section> sections) {
  /** So few rounds are written out, since each may have a meaning of its own, as in a transfer. */
  private static final int MOST_UNROLLED = 4;

  /** {@code rounds} has their number in each sampled transaction, and is empty if it is no loop. */
  record Section(List<Long> rounds, List<Sampled> statements) {}

  record Sampled(Shape.Work shape, Statement statement, List<Slot> slots) {}

  /** {@code parsed} remembers the uses in each text, since types share statements. */
  public static TypeLayout of(
      List<LoggedTransaction> sample, Syntax syntax, Map<String, List<ParameterUse>> parsed) {
    // The longest has most likely run each of its loops more than once.
    LoggedTransaction longest = Collections.max(sample, comparing(each -> each.calls().size()));
    List<Repetition> parts = Repetition.fold(longest.shapes());
    List<LoggedTransaction> alike =
        sample.stream()
            .filter(each -> !split(each, parts).isEmpty())
            .sorted(comparing(LoggedTransaction::millis))
            .toList();
    List<List<List<Call>>> splits = alike.stream().map(each -> split(each, parts)).toList();
    List<Section> sections = new ArrayList<>();
    for (Repetition part : parts) {
      List<List<Call>> runs = column(splits, sections.size());
      List<Long> rounds =
          runs.stream().map(run -> (long) run.size() / part.shapes().size()).toList();
      boolean loops = rounds.get(0) > MOST_UNROLLED || Set.copyOf(rounds).size() > 1;
      int width = loops ? part.shapes().size() : runs.get(0).size();
      List<Sampled> statements =
          IntStream.range(0, width)
              .mapToObj(at -> runs.stream().map(run -> column(Lists.partition(run, width), at)))
              .map(calls -> sampled(calls.toList(), syntax, parsed))
              .toList();
      sections.add(new Section(loops ? rounds : List.of(), statements));
    }
    return new TypeLayout(alike, sections);
  }

  /** A transaction's calls in each of the parts; empty if it does not have these parts. */
  private static List<List<Call>> split(LoggedTransaction transaction, List<Repetition> parts) {
    List<List<Call>> runs = new ArrayList<>();
    int start = 0;
    for (Repetition part : parts) {
      int length = Repetition.at(transaction.shapes(), start, part.shapes()).length();
      runs.add(transaction.calls().subList(start, start + length));
      start += length;
    }
    return start == transaction.calls().size() && !runs.contains(List.of()) ? runs : List.of();
  }

  /** {@code calls} has those of one statement: for each transaction, one for each round. */
  private static Sampled sampled(
      List<List<Call>> calls, Syntax syntax, Map<String, List<ParameterUse>> parsed) {
    // A query for keys names the table of the first sampled transaction.
    Call first = calls.get(0).get(0);
    String text =
        first.shape().text().replace(String.valueOf(LiteralScanner.SUFFIX), first.suffix());
    Statement statement = ShapeClassifier.parse(text, syntax);
    Iterator<ParameterUse> uses =
        parsed.computeIfAbsent(text, unseen -> UseReader.of(statement)).iterator();
    List<Slot> slots = new ArrayList<>();
    for (Literal value : first.values()) {
      int index = slots.size();
      boolean ofTable = value.form() == Literal.Form.SUFFIX;
      slots.add(
          new Slot(
              statement,
              ofTable ? new ParameterUse(ParameterUse.Role.OTHER, "", "table") : uses.next(),
              calls.stream()
                  .map(run -> column(Lists.transform(run, Call::values), index))
                  .toList()));
    }
    return new Sampled(first.shape(), statement, slots);
  }

  private static <T> List<T> column(List<List<T>> rows, int index) {
    return rows.stream().map(row -> row.get(index)).toList();
  }
}
