package dev.headroom.report;

import com.google.common.collect.Lists;
import dev.headroom.analysis.finding.StepFinding;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Finding;
import dev.headroom.result.Result;
import dev.headroom.result.step.Counts;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.text.Csv;
import dev.headroom.text.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** steps.csv: one row a step, in the order run. */
public final class StepsCsv {
  public static final String FILE = "steps.csv";

  private record Field(String title, Function<Step, @Nullable Object> value) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("verdict", Step::verdict),
          new Field("seconds", Step::seconds),
          new Field("tps", Step::tps),
          new Field("newOrderTps", Step::newOrderTps),
          within("committed", Step::counts, Counts::committed),
          within("rolledBack", Step::counts, Counts::rolledBack),
          within("failed", Step::counts, Counts::failed),
          within("unfinished", Step::counts, Counts::unfinished),
          within("retries", Step::counts, Counts::retries),
          within("meanMs", Step::responseMs, Times::mean),
          within("p50Ms", Step::responseMs, Times::p50),
          within("p90Ms", Step::responseMs, Times::p90),
          within("p95Ms", Step::responseMs, Times::p95),
          within("p99Ms", Step::responseMs, Times::p99),
          within("p999Ms", Step::responseMs, Times::p999),
          within("maxMs", Step::responseMs, Times::max),
          within("generatorLagMs", Step::partsMs, Step.Parts::generatorLag),
          within("connectionWaitMs", Step::partsMs, Step.Parts::connectionWait),
          within("databaseMs", Step::partsMs, Step.Parts::database),
          new Field("judgedMs", step -> step.limits().get(0).ms()),
          within("judgedLowMs", step -> step.limits().get(0).interval(), Step.Range::low),
          within("judgedHighMs", step -> step.limits().get(0).interval(), Step.Range::high),
          within("meanLowMs", step -> step.intervals().meanMs(), Step.Range::low),
          within("meanHighMs", step -> step.intervals().meanMs(), Step.Range::high),
          within("tpsLow", step -> step.intervals().tps(), Step.Range::low),
          within("tpsHigh", step -> step.intervals().tps(), Step.Range::high),
          new Field("settled", step -> step.period().settled()),
          new Field("warmupSeconds", step -> step.period().warmupSeconds()),
          new Field(
              "warnings", step -> String.join("; ", Finding.messages(StepFinding.inAudit(step)))),
          new Field("reason", step -> step.ruling().why()));

  private StepsCsv() {}

  public static String render(Result result) {
    List<String> titles = Lists.newArrayList("backend", "repeat", "step", result.by().key());
    FIELDS.forEach(field -> titles.add(field.title()));
    StringBuilder csv = new StringBuilder(Csv.row(titles));
    for (BackendResult backend : result.backends()) {
      Map<Integer, Integer> stepsByRepeat = new HashMap<>();
      for (Step step : backend.steps()) {
        int number = stepsByRepeat.merge(step.repeat(), 1, Integer::sum);
        List<@Nullable Object> cells =
            Lists.newArrayList(backend.name(), step.repeat(), number, Numbers.show(step.load()));
        FIELDS.forEach(field -> cells.add(field.value().apply(step)));
        csv.append(Csv.row(cells));
      }
    }
    return csv.toString();
  }

  private static <T> Field within(
      String title, Function<Step, @Nullable T> group, Function<T, Object> value) {
    return new Field(title, step -> Optional.ofNullable(group.apply(step)).map(value).orElse(null));
  }
}
