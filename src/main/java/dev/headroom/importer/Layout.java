package dev.headroom.importer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.literal.LiteralScanner;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.sql.parse.UseReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements of one type in sections, with the sampled values of each.
 *
 * @param sample in the order of time
 */
record Layout(List<LoggedTransaction> sample, List<Section> sections) {
  /** So few rounds are written out, since each may have a meaning of its own, as in a transfer. */
  private static final int MOST_UNROLLED = 4;

  /** {@code rounds} has their number in each sampled transaction, and is empty if it is no loop. */
  record Section(List<Long> rounds, List<Step> steps) {
    boolean loops() {
      return !rounds.isEmpty();
    }
  }

  record Step(Shape.Work shape, Statement statement, List<Slot> slots) {}

  /** A transaction, and for each block its calls in each round. */
  private record Aligned(
      LoggedTransaction transaction, List<List<List<LoggedTransaction.Call>>> blocks) {}

  static Layout of(List<LoggedTransaction> sample, Syntax syntax) {
    // The longest has most likely run each of its loops more than once.
    List<Block> blocks =
        Block.fold(
            Collections.max(sample, Comparator.comparingInt(each -> each.calls().size())).shapes());
    List<Aligned> aligned =
        sample.stream()
            .sorted(Comparator.comparingLong(LoggedTransaction::millis))
            .flatMap(each -> align(each, blocks).stream())
            .toList();
    List<Section> sections = new ArrayList<>();
    for (int index = 0; index < blocks.size(); index++) {
      int block = index;
      List<List<List<LoggedTransaction.Call>>> runs =
          Lists.transform(aligned, each -> each.blocks().get(block));
      int rounds = runs.get(0).size();
      if (rounds > MOST_UNROLLED || runs.stream().anyMatch(run -> run.size() != rounds)) {
        sections.add(
            new Section(
                runs.stream().map(run -> (long) run.size()).toList(),
                steps(runs, sections, syntax)));
        continue;
      }
      for (int round : IntStream.range(0, rounds).toArray()) {
        sections.add(
            new Section(
                List.of(),
                steps(
                    Lists.transform(runs, run -> run.subList(round, round + 1)),
                    sections,
                    syntax)));
      }
    }
    return new Layout(aligned.stream().map(Aligned::transaction).toList(), sections);
  }

  Stream<Step> steps() {
    return sections.stream().flatMap(section -> section.steps().stream());
  }

  private static Optional<Aligned> align(LoggedTransaction transaction, List<Block> blocks) {
    List<List<List<LoggedTransaction.Call>>> runs = new ArrayList<>();
    int start = 0;
    for (Block block : blocks) {
      int end = start + block.roundsAt(transaction.shapes(), start) * block.shapes().size();
      if (end == start) {
        return Optional.empty();
      }
      runs.add(Lists.partition(transaction.calls().subList(start, end), block.shapes().size()));
      start = end;
    }
    return start == transaction.calls().size()
        ? Optional.of(new Aligned(transaction, runs))
        : Optional.empty();
  }

  private static List<Step> steps(
      List<List<List<LoggedTransaction.Call>>> runs, List<Section> before, Syntax syntax) {
    List<Step> steps = new ArrayList<>();
    for (LoggedTransaction.Call call : runs.get(0).get(0)) {
      int position = steps.size();
      int number = position + before.stream().mapToInt(section -> section.steps().size()).sum();
      // A query for keys names the table of the first sampled transaction.
      String suffix =
          call.values().stream()
              .filter(value -> value.form() == Literal.Form.SUFFIX)
              .map(Literal::text)
              .collect(joining());
      Statement statement =
          Shapes.parse(
              call.shape().text().replace(String.valueOf(LiteralScanner.SUFFIX), suffix), syntax);
      Iterator<ParameterUse> uses = UseReader.of(statement).iterator();
      List<Slot> slots = new ArrayList<>();
      for (Literal value : call.values()) {
        int index = slots.size();
        slots.add(
            new Slot(
                number,
                statement.verb(),
                value.form() == Literal.Form.SUFFIX
                    ? new ParameterUse(ParameterUse.Role.OTHER, "", "table", false)
                    : uses.next(),
                runs.stream()
                    .map(
                        run ->
                            run.stream()
                                .map(round -> round.get(position).values().get(index))
                                .toList())
                    .toList()));
      }
      steps.add(new Step(call.shape(), statement, slots));
    }
    return steps;
  }
}
