package dev.headroom.importer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Figures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/** Makes a workload from the statement log of a server. Throws {@link BadInputException}. */
public final class Importer {
  private static final int MOST_TYPES = 100;

  /** Well within the limits of a workload file. */
  private static final int MOST_CHARACTERS = 600_000;

  /** A rarer type has too few transactions in a step to be judged. */
  private static final double RAREST = 0.0005;

  private static final int FEW_TRANSACTIONS = 1_000;

  /** The text of a workload file, and what to tell the user of it. */
  public record Output(String workload, String summary) {}

  private Importer() {}

  public static Output run(List<Path> files, ImportOptions options, DoubleConsumer progress) {
    LogFiles.Read log = LogFiles.read(files, options, progress);
    Map<String, Long> named = named(log.capture().databases, options.databases());
    requireNames(log.capture().users, options.users(), "user");
    requireNames(log.capture().databases, options.databases(), "database");
    String database = named.isEmpty() ? "" : commonest(named);
    // A workload runs on one database, and which is the busiest shows only at the end.
    if (options.databases().isEmpty() && named.size() > 1) {
      if (!files.stream().allMatch(Files::isRegularFile)) {
        throw new BadInputException(
            "the log has several databases; choose with --database from "
                + String.join(", ", named.keySet()));
      }
      return run(files, options.withDatabase(database), progress);
    }
    Imported imported = model(log, database, options);
    return new Output(WorkloadText.of(imported), ImportSummary.of(imported));
  }

  private static Map<String, Long> named(Map<String, Long> seen, List<String> wanted) {
    return new TreeMap<>(
        Maps.filterKeys(seen, name -> !name.isEmpty() && ImportOptions.admits(wanted, name)));
  }

  private static void requireNames(Map<String, Long> seen, List<String> wanted, String what) {
    Set<String> names = named(seen, List.of()).keySet();
    for (String name : wanted) {
      if (!seen.isEmpty() && !names.contains(name)) {
        throw new BadInputException(
            names.isEmpty()
                ? "the log does not name the %s of its statements; leave out --%s, or have the server log it"
                    .formatted(what, what)
                : "the log has no work of the %s %s; choose from %s"
                    .formatted(what, name, String.join(", ", Iterables.limit(names, 20))));
      }
    }
  }

  private static Imported model(LogFiles.Read log, String database, ImportOptions options) {
    Capture capture = log.capture();
    Privacy privacy = new Privacy(options.keepValues());
    Names names = new Names("-");
    List<TypeSamples.Type> all = capture.types.all();
    long transactions = all.stream().mapToLong(type -> type.count).sum();
    List<Draft> drafts = new ArrayList<>();
    long statements = 0;
    int characters = 0;
    for (TypeSamples.Type type : all) {
      boolean wanted =
          drafts.size() < MOST_TYPES
              && characters < MOST_CHARACTERS
              && (drafts.isEmpty() || type.count >= RAREST * transactions);
      if (wanted && hasPartialStatement(type, capture)) {
        capture.census.omit(Omission.PARTIAL, type.statements);
      } else if (wanted) {
        Draft draft =
            new TypeModel(
                    Layout.of(type.sample, log.engine().syntax()),
                    log.engine().syntax(),
                    log.engine(),
                    privacy)
                .draft(names, type.count);
        drafts.add(draft);
        characters += WorkloadText.length(draft);
        statements += type.statements;
      } else {
        capture.census.omit(Omission.RARE, type.statements);
      }
    }
    if (drafts.isEmpty()) {
      throw nothingToRun(log);
    }
    return new Imported(
        log.format().title(),
        log.engine().url(),
        database,
        drafts,
        statements,
        capture.census.omitted(),
        capture.traffic.peak().orElse(null),
        commonest(capture.isolations),
        capture.census.mostSessions(),
        biases(capture, statements, options),
        privacy.kept());
  }

  private static boolean hasPartialStatement(TypeSamples.Type type, Capture capture) {
    return type.sample.get(0).shapes().stream()
        .distinct()
        .anyMatch(shape -> capture.partial.mayBePart(shape, capture.damage.linesLost()));
  }

  private static List<Bias> biases(Capture capture, long statements, ImportOptions options) {
    List<Bias> biases = new ArrayList<>(capture.census.biases());
    List<TypeSamples.Type> types = capture.types.all();
    if (types.stream()
        .map(type -> type.sample.get(0))
        .allMatch(
            each ->
                each.ending() == LoggedTransaction.Ending.AUTOCOMMIT
                    && !each.shapes().get(0).reads())) {
      biases.add(new Bias.NoReads());
    }
    long lost = sum(Maps.filterKeys(capture.census.omitted(), Omission::isLoss));
    if (lost > 0.05 * (statements + lost)) {
      biases.add(new Bias.Lost((double) lost / (statements + lost)));
    }
    long unnamed =
        Math.max(
            options.databases().isEmpty() ? 0 : capture.databases.getOrDefault("", 0L),
            options.users().isEmpty() ? 0 : capture.users.getOrDefault("", 0L));
    if (unnamed > 0.01 * sum(capture.databases)) {
      biases.add(new Bias.UnknownClients((double) unnamed / sum(capture.databases)));
    }
    if (sum(capture.isolations) < FEW_TRANSACTIONS) {
      biases.add(new Bias.FewTransactions(sum(capture.isolations)));
    }
    return biases;
  }

  private static BadInputException nothingToRun(LogFiles.Read log) {
    Map<Omission, Long> omitted = log.capture().census.omitted();
    String others =
        omitted.entrySet().stream()
            .map(
                entry ->
                    "%n  %s %s"
                        .formatted(Figures.count(entry.getValue()), entry.getKey().description))
            .collect(joining());
    return new BadInputException(
        "This is %s, but it has no statement%s%n%s."
            .formatted(
                log.format().title(),
                omitted.isEmpty() ? "." : " to make a workload from. It has only these:" + others,
                log.remedy()));
  }

  private static long sum(Map<?, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private static <T> T commonest(Map<T, Long> counts) {
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
