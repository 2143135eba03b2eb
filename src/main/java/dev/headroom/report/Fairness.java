package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.report.Block.Row;
import dev.headroom.result.Durability;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is not the same on all backends. A fair comparison has nothing here. */
record Fairness(Lineup lineup) {
  /** Every condition of every backend that was reached, those of durability first. */
  Block.Table everything() {
    List<Contender> reached =
        lineup.all().stream().filter(each -> each.backend().setup().isPresent()).toList();
    List<Map<String, String>> columns = reached.stream().map(Fairness::conditions).toList();
    return Block.Table.ofText(
        Stream.concat(Stream.of("Condition"), reached.stream().map(Contender::name)).toList(),
        columns.stream()
            .flatMap(column -> column.keySet().stream())
            .distinct()
            .sorted(Comparator.comparing(key -> !Durability.SETTINGS.contains(key)))
            .map(
                key ->
                    Row.of(
                        key,
                        columns.stream().map(column -> column.getOrDefault(key, Cells.UNKNOWN))))
            .toList());
  }

  Optional<Block.Table> differences() {
    Block.Table all = everything();
    List<Row> rows =
        all.rows().stream()
            // A setting that only one engine or version has is covered by the row on the server.
            .filter(
                row ->
                    row.cells().stream()
                            .skip(1)
                            .filter(cell -> !cell.equals(Cells.UNKNOWN))
                            .distinct()
                            .count()
                        > 1)
            .map(
                row ->
                    Durability.SETTINGS.contains(row.cells().get(0))
                        ? row.weighing(Block.Weight.WARNING)
                        : row)
            .toList();
    return rows.isEmpty() ? Optional.empty() : Optional.of(Block.Table.ofText(all.header(), rows));
  }

  List<Block> section() {
    Block heading = new Block.Heading(2, "What differs besides the storage");
    if (everything().header().size() <= 2) {
      return List.of();
    }
    return List.of(
        heading,
        differences()
            .map(Block.class::cast)
            .orElse(
                new Block.Paragraph(
                    "Nothing that was recorded: the server's version and settings, the pool and the starting data are the same.")));
  }

  Stream<String> cautions() {
    List<String> differing =
        differences().stream()
            .flatMap(table -> table.rows().stream())
            .map(row -> row.cells().get(0))
            .toList();
    List<String> durability = differing.stream().filter(Durability.SETTINGS::contains).toList();
    return differing.isEmpty()
        ? Stream.empty()
        : Stream.of(
            durability.isEmpty()
                ? "More than the storage differs between the backends: " + some(differing) + "."
                : "The backends differ in durability ("
                    + some(durability)
                    + "), so they do not do the same work for a commit.");
  }

  private static String some(List<String> names) {
    return names.size() <= 4
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more";
  }

  /** A condition that changed from one repeat to the next has all its values. */
  private static Map<String, String> conditions(Contender contender) {
    return byRepeat(contender)
        .distinct()
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getValue, joining(", then "))));
  }

  private static Stream<Map.Entry<String, String>> byRepeat(Contender contender) {
    return contender
        .backend()
        .setups()
        .flatMap(
            setup ->
                Stream.concat(
                    setup.server().entrySet().stream(), setup.facts().entrySet().stream()));
  }
}
