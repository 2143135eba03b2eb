package dev.headroom.importer.write;

import dev.headroom.importer.fit.DraftType;
import dev.headroom.importer.fit.UniqueNames;
import dev.headroom.importer.traffic.LoggedTransaction;
import dev.headroom.importer.traffic.Traffic;
import dev.headroom.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes an imported workload by hand, since no YAML library lays out comments as people do. */
public final class WorkloadText {
  /** What YAML surely reads as it stands. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!.*(: |#|--|[\\t\\n]))(:[a-z]|[\\w-]).*+(?<![: ])");

  private static final String NO_RATE =
      "# The log does not show today's peak. Give it in transactions per second, for an answer in times that load.\n# current-rate: 250";
  private static final int FEWEST_CONNECTIONS = 10;
  private static final int MOST_CONNECTIONS = 50;

  private final StringBuilder yaml = new StringBuilder();

  private WorkloadText() {}

  public static String of(Imported imported) {
    WorkloadText types = new WorkloadText();
    imported.types().forEach(type -> types.type(type, imported.share(type)));
    int sessions = Math.max(1, imported.counts().mostSessions());
    return """
        # yaml-language-server: $schema=headroom.schema.json
        # It changes data, so run it only on a copy of the database.
        description: >-
          A model of %s, which covers %s of its statements.
        %s
        %s

        ramp:
          by: rate

        cutoff:
          metric: mean
          limit: 1s    # set your own objective, such as p99 and 200ms

        custom:
          # The weights are in percent.
          transactions:
        %sbackends:
          - name: copy
            url: %s_copy    # your copy, never production
            user: bench
            password: ${BENCH_PASSWORD}
            connections: %s    # the size of your pool; the log shows %s at once
            isolation: %s
        """
        .formatted(
            imported.log().format().title(),
            imported.coverage(),
            imported.biases().stream()
                .map(bias -> bias.message().indent(2))
                .collect(Collectors.joining()),
            imported.peak().map(WorkloadText::currentRate).orElse(NO_RATE),
            types.yaml,
            imported.log().engine().url() + UniqueNames.plain(imported.database(), "shop"),
            Math.min(MOST_CONNECTIONS, Math.max(FEWEST_CONNECTIONS, sessions)),
            sessions,
            Figures.word(imported.counts().commonestIsolation()));
  }

  public static int length(DraftType type) {
    WorkloadText text = new WorkloadText();
    text.type(type, 1);
    return text.yaml.length();
  }

  private static String currentRate(Traffic.Peak peak) {
    BigDecimal rate = new BigDecimal(Math.max(0.01, peak.rate()), new MathContext(3));
    return "current-rate: %s    # transactions per second in the log's busiest %s"
        .formatted(plain(rate.setScale(2, RoundingMode.HALF_UP)), Figures.time(peak.seconds()));
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private void type(DraftType type, double share) {
    line(4, "- name: " + type.name());
    String weight = plain(new BigDecimal(100 * share, new MathContext(4)));
    line(6, "weight: " + weight + "    # " + Figures.count(type.count()) + " in the log");
    if (!type.prepared()) {
      line(6, "protocol: simple");
    }
    if (type.steps().size() == 1 && type.steps().get(0) instanceof DraftType.Send) {
      line(6, "autocommit: " + (type.ending() == LoggedTransaction.Ending.AUTOCOMMIT));
    }
    params(6, "params:", type.params());
    line(6, "sql:");
    type.steps().forEach(step -> step(8, step));
    if (type.ending() == LoggedTransaction.Ending.ROLLBACK) {
      line(8, "- rollback");
    }
    line(0, "");
  }

  private void params(int indent, String key, List<DraftType.Parameter> params) {
    if (!params.isEmpty()) {
      line(indent, key);
    }
    for (DraftType.Parameter param : params) {
      String comment =
          param.guess() == DraftType.Guess.NONE ? "" : "    # a guess: give it real values";
      value(indent + key.indexOf('p') + 2, param.name() + ": ", param.generator(), comment);
    }
  }

  private void step(int indent, DraftType.Part step) {
    if (step instanceof DraftType.Send send) {
      value(indent, "- ", send.sql(), "");
    } else if (step instanceof DraftType.When when) {
      line(indent, "- if: " + when.test());
      value(indent + 2, "then: ", when.sql(), "");
    } else if (step instanceof DraftType.Loop loop) {
      line(indent, "- " + loop.kind() + ": " + loop.over());
      line(indent + 2, "do:");
      params(indent + 4, "- params:", loop.params());
      loop.body().forEach(inner -> step(indent + 4, inner));
    }
  }

  /** In a literal block, no character has a meaning to YAML. */
  private void value(int indent, String before, String text, String comment) {
    if (PLAIN.matcher(text).matches()) {
      line(indent, before + text + comment);
    } else {
      line(indent, before + "|-" + comment);
      text.lines().forEach(part -> line(indent + 2, part));
    }
  }

  private void line(int indent, String text) {
    yaml.append(" ".repeat(indent)).append(text).append('\n');
  }
}
