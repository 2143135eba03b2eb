package dev.headroom.workload.tpcc.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.engine.h2.H2Dialect;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.tpcc.Loads;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every condition can fail, and names the row that breaks it. */
class ConsistencyTest {
  private static DbConnection connection;

  @BeforeAll
  static void load() throws SQLException {
    Plan plan = TestServer.H2.plan();
    Database database = new Database(plan.backends().get(0));
    connection = database.connect();
    Loads.of(new TpccWorkload(Plans.tpcc(plan), plan.seed()), database, connection);
  }

  @AfterAll
  static void close() {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      update district set d_ytd = d_ytd + 0.01 where d_id = 4                               | 1 9       | w_id=1 w_ytd=300000.00 sum_d_ytd=300000.01
      update district set d_next_o_id = 3002 where d_id = 4                                 | 2         | d_id=4 d_next_o_id=3002 max_o_id=3000
      delete from new_order where no_d_id = 4 and no_o_id = 2500                            | 3 5 11    | o_d_id=4 o_id=2500
      update orders set o_carrier_id = 1 where o_d_id = 4 and o_id = 2500                   | 5 7       | without_carrier=0 new_orders=1
      delete from order_line where ol_d_id = 4 and ol_o_id = 7                              | 4 6       | o_d_id=4 o_id=7
      update order_line set ol_delivery_d = null where ol_o_id = 7 and ol_number = 2        | 7         | ol_o_id=7 ol_number=2
      delete from history where h_d_id = 4 and h_c_id = 7                                   | 8 9 10    | c_d_id=4 c_id=7
      update customer set c_ytd_payment = 0 where c_d_id = 4 and c_id = 7                   | 12        | c_d_id=4 c_id=7
      delete from stock where s_i_id = 7                                                    | 0         | stock has 99,999 rows, not 100,000
      """)
  void damageBreaksExactlyTheConditionsThatCoverIt(
      String damage, String conditions, String evidence) throws SQLException {
    List<Dataset.Check> findings = new ArrayList<>();

    connection.inTransaction(
        () -> {
          connection.execute(damage);
          Consistency.check(
              connection, H2Dialect.DIALECT.loader(), TpccNames.USUAL, 1, findings::add);
          connection.rollback();
        });

    assertThat(
            IntStream.range(0, findings.size())
                .filter(n -> !findings.get(n).brokenBy().isEmpty())
                .mapToObj(Integer::toString)
                .collect(joining(" ")))
        .isEqualTo(conditions);
    assertThat(findings.stream().flatMap(finding -> finding.brokenBy().stream()))
        .anyMatch(row -> row.toString().contains(evidence));
  }
}
