package dev.headroom.selftest;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.random.Rng;
import dev.headroom.text.Figures;
import dev.headroom.workload.Mix;
import dev.headroom.workload.tpcc.data.TpccTable;
import dev.headroom.workload.tpcc.transaction.Inputs;
import dev.headroom.workload.tpcc.transaction.TpccClient;
import dev.headroom.workload.tpcc.transaction.TpccType;
import java.sql.SQLException;

/**
 * Fixed transactions on the fresh load, whose answers must be the same on every engine and in both
 * styles. The expected hashes are those that all the tested engines give.
 */
record ReferenceAnswers(Checker checker, Fixture fixture) {
  private static final int TRANSACTIONS = 1_000;
  private static final long FIRST_SCREENS = 3817335587838229540L;
  private static final long SECOND_SCREENS = -6171709563650733217L;
  private static final long DATA_AFTERWARDS = 344983159163372427L;

  /** One round as statements, and one in this style. Each starts from what the last one left. */
  void run(TpccPlan.SqlStyle second) {
    boolean same =
        round(1, TpccPlan.SqlStyle.STATEMENTS, FIRST_SCREENS) && round(2, second, SECOND_SCREENS);
    String name = "They leave the same data as on other engines";
    if (same) {
      checker.check(name, () -> Mismatch.expect("the hash of the tables", data(), DATA_AFTERWARDS));
    } else {
      checker.skip(name, "their answers differ already");
    }
  }

  private boolean round(int number, TpccPlan.SqlStyle style, long expected) {
    String name =
        "%s%s transactions as %s give the same answers as on other engines"
            .formatted(Figures.count(TRANSACTIONS), number > 1 ? " more" : "", Figures.word(style));
    Fixture.UserWork work =
        (client, user) ->
            Mismatch.expect("the hash of the answers", screens(number, client, user), expected);
    return checker.check(name, () -> fixture.asUser(style, work));
  }

  private long screens(int round, TpccClient client, DbConnection user) throws SQLException {
    Inputs inputs = fixture.script(TpccPlan.SqlStyle.STATEMENTS).inputs();
    Mix mix = Fixture.workload(TpccPlan.SqlStyle.STATEMENTS).mix();
    Rng random = Rng.of(Fixture.SEED, "replay", round);
    long hash = 0;
    for (int number = 0; number < TRANSACTIONS; number++) {
      checker.stopIfAsked().run();
      Inputs.Terminal at = inputs.terminal(number, TRANSACTIONS);
      Object screen =
          switch (TpccType.ALL.get(mix.choose(random))) {
            case NEW_ORDER -> client.newOrder(user, inputs.newOrder(at, random));
            case PAYMENT -> client.payment(user, inputs.payment(at, random));
            case ORDER_STATUS -> client.orderStatus(user, inputs.orderStatus(at, random));
            case DELIVERY -> client.delivery(user, at.warehouse(), inputs.carrier(random));
            case STOCK_LEVEL ->
                client.stockLevel(
                    user, at.warehouse(), at.district(), inputs.stockThreshold(random));
          };
      hash = TableHash.add(hash, screen);
    }
    return hash;
  }

  private long data() throws SQLException {
    long hash = 0;
    for (TpccTable table : TpccTable.values()) {
      hash = TableHash.add(hash, TableHash.onServer(fixture.connection(), table));
    }
    return hash;
  }
}
