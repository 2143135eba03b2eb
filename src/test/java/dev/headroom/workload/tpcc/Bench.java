package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.Plans;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Engines;
import dev.headroom.db.Pool;
import dev.headroom.db.TestServer;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Rng;
import dev.headroom.workload.Script;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Two freshly loaded warehouses on a real server, with a client and a spare connection. */
final class Bench implements AutoCloseable {
  final Plan plan;
  final TpccWorkload workload;
  final DbConnection admin;
  final TpccDataset dataset;
  final TpccClient client;
  final DbConnection connection;

  private final TestServer server;
  private final Pool pool;

  Bench(TestServer server, TpccPlan.SqlStyle style) throws SQLException {
    this.server = server;
    plan = server.plan("tpcc.warehouses=2", "tpcc.sql=" + style, "tpcc.pacing=0");
    admin = database().connect();
    dataset = new TpccDataset(Plans.tpcc(plan), plan.seed(), database(), admin);
    workload = new TpccWorkload(Plans.tpcc(plan), plan.seed());
    load(workload, database(), admin);
    dataset.prepare();
    client = workload.client(Engines.of(plan.backends().get(0)));
    pool = new Pool(database("backends.db.connections=1"), client.autoCommit());
    connection = pool.take();
  }

  /** In three parts, as agents would, so that the contract shows that they add up to the whole. */
  static void load(TpccWorkload workload, Database database, DbConnection connection)
      throws SQLException {
    workload
        .on(database, connection)
        .load(
            progress -> {
              for (int part = 0; part < 3; part++) {
                workload.fill(database, part, 3, progress);
              }
            },
            (stage, fraction) -> {});
  }

  Script script() {
    return workload.script(Engines.of(plan.backends().get(0)));
  }

  Database database(String... overrides) {
    return new Database(server.plan(overrides).backends().get(0));
  }

  /** Runs the same thousand transactions every time, and gives all that the terminal showed. */
  List<Object> replay() throws SQLException {
    Inputs inputs = new Inputs(Plans.tpcc(plan), plan.seed(), NuRand.namesForLoad(plan.seed()).c());
    Mix mix = new TpccWorkload(Plans.tpcc(plan), plan.seed()).mix();
    Rng random = Rng.of(plan.seed(), "replay", 0);
    List<Object> screens = new ArrayList<>();
    for (int user = 0; user < 1_000; user++) {
      Inputs.Terminal at = inputs.terminal(user, 1_000);
      screens.add(
          switch (TpccType.ALL.get(mix.choose(random))) {
            case NEW_ORDER -> client.newOrder(connection, inputs.newOrder(at, random));
            case PAYMENT -> client.payment(connection, inputs.payment(at, random));
            case ORDER_STATUS -> client.orderStatus(connection, inputs.orderStatus(at, random));
            case DELIVERY -> client.delivery(connection, at.warehouse(), inputs.carrier(random));
            case STOCK_LEVEL ->
                client.stockLevel(
                    connection, at.warehouse(), at.district(), inputs.stockThreshold(random));
          });
    }
    return screens;
  }

  /** Each row as its values with spaces between. */
  List<String> rows(String sql) throws SQLException {
    return admin.first(
        Integer.MAX_VALUE,
        sql,
        row -> {
          StringJoiner text = new StringJoiner(" ");
          for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            text.add(String.valueOf(row.getObject(column)));
          }
          return text.toString();
        });
  }

  BigDecimal number(String sql) throws SQLException {
    return admin.first(1, sql, row -> row.getBigDecimal(1)).get(0);
  }

  List<Dataset.Finding> brokenConditions() throws SQLException {
    List<Dataset.Finding> findings = new ArrayList<>();
    dataset.check(findings::add);
    assertThat(findings).hasSize(13);
    return findings.stream().filter(finding -> !finding.brokenBy().isEmpty()).toList();
  }

  @Override
  public void close() throws SQLException {
    pool.close();
    try (admin) {
      dataset.drop();
    }
  }
}
