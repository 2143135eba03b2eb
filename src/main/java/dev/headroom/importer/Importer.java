package dev.headroom.importer;

import dev.headroom.importer.fit.DraftType;
import dev.headroom.importer.fit.TypeLayout;
import dev.headroom.importer.fit.TypeModel;
import dev.headroom.importer.fit.UniqueNames;
import dev.headroom.importer.privacy.LiteralFilter;
import dev.headroom.importer.traffic.ImportOptions;
import dev.headroom.importer.traffic.LogCapture;
import dev.headroom.importer.traffic.LogFiles;
import dev.headroom.importer.traffic.Omission;
import dev.headroom.importer.traffic.TypeSamples;
import dev.headroom.importer.write.ImportSummary;
import dev.headroom.importer.write.Imported;
import dev.headroom.importer.write.WorkloadText;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.text.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;

/** Makes a workload from the statement log of a server. Throws {@link BadInputException}. */
public final class Importer {
  private static final int MOST_TYPES = 100;

  /** Well within the limits of a workload file. */
  private static final int MOST_CHARACTERS = 600_000;

  /** A rarer type has too few transactions in a step to be judged. */
  private static final double RAREST = 0.0005;

  /** The text of a workload file, and what to tell the user of it. */
  public record Output(String workload, String summary) {}

  private Importer() {}

  public static Output run(List<Path> files, ImportOptions options, DoubleConsumer progress) {
    LogFiles.Read log = LogFiles.read(files, options, progress);
    List<String> databases = log.capture().counts().databases();
    // A workload runs on one database, and which is the busiest shows only at the end.
    if (options.databases().isEmpty() && databases.size() > 1) {
      if (!files.stream().allMatch(Files::isRegularFile)) {
        String names = String.join(", ", new TreeSet<>(databases));
        throw new BadInputException(
            "the log has several databases; choose with --database from " + names);
      }
      List<String> busiest = databases.subList(0, 1);
      return run(
          files, new ImportOptions(busiest, options.users(), options.keepValues()), progress);
    }
    LiteralFilter filter = new LiteralFilter(options.keepValues());
    Imported imported = new Imported(log, drafts(log, filter), filter);
    return new Output(WorkloadText.of(imported), ImportSummary.of(imported));
  }

  private static List<DraftType> drafts(LogFiles.Read log, LiteralFilter filter) {
    LogCapture capture = log.capture();
    UniqueNames names = new UniqueNames("-");
    Map<String, List<ParameterUse>> parsed = new HashMap<>();
    long transactions = capture.types().stream().mapToLong(type -> type.count).sum();
    List<DraftType> drafts = new ArrayList<>();
    int characters = 0;
    for (TypeSamples.Type type : capture.types()) {
      boolean wanted =
          drafts.size() < MOST_TYPES
              && characters < MOST_CHARACTERS
              && (drafts.isEmpty() || type.count >= RAREST * transactions);
      if (!wanted || capture.mayBePartial(type)) {
        capture.counts().omit(wanted ? Omission.PARTIAL : Omission.RARE, type.statements);
      } else {
        TypeLayout layout = TypeLayout.of(type.sample, log.engine().syntax(), parsed);
        DraftType draft = new TypeModel(layout, log.engine(), filter).draft(names, type);
        drafts.add(draft);
        characters += WorkloadText.length(draft);
      }
    }
    if (drafts.isEmpty()) {
      throw new BadInputException(ImportSummary.ofNothing(log));
    }
    return drafts;
  }
}
