package dev.headroom.custom;

import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.plan.Backend;
import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.Engine;
import dev.headroom.plan.Ramp;
import dev.headroom.plan.Sql;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The workload that a {@code custom} section describes. */
public record CustomWorkload(CustomPlan plan, long seed) implements Workload {
  @Override
  public Mix mix() {
    return new Mix(
        plan.transactions().stream()
            .map(
                each ->
                    new Mix.Type(
                        each.name(),
                        each.weight(),
                        paced(each.keying()),
                        paced(each.think()),
                        0,
                        0))
            .toList());
  }

  private Duration paced(Duration time) {
    return Duration.ofNanos(Math.round(time.toNanos() * plan.pacing()));
  }

  @Override
  public String disclaimer() {
    return "The workload is custom SQL, so its results compare only with those of the same SQL on the same data.";
  }

  @Override
  public List<String> deviations() {
    return List.of();
  }

  @Override
  public List<String> warnings(Ramp ramp, List<Backend> backends) {
    return plan.setup().isEmpty()
            && plan.transactions().stream()
                .flatMap(each -> Sql.statements(each.sql(), backends.get(0).engine()).stream())
                .anyMatch(each -> !each.statement().isQuery())
        ? List.of(
            "there is no setup, so the transactions change the tables that are there, and nothing undoes that")
        : List.of();
  }

  @Override
  public Optional<String> ledgerType() {
    return Optional.ofNullable(plan.ledger()).map(CustomPlan.Ledger::transaction);
  }

  @Override
  public OptionalLong estimatedBytes() {
    return OptionalLong.empty();
  }

  @Override
  public CustomScript script(Engine engine) {
    return new CustomScript(plan, seed, engine);
  }

  /** No load asks for this, since a setup is one script and the console runs all of it. */
  @Override
  public void fill(Database database, int part, int parts, Dataset.Progress progress) {}

  @Override
  public Dataset on(Database database, Link link) {
    return new CustomDataset(this, database, link);
  }
}
