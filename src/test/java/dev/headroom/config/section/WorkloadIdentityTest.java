package dev.headroom.config.section;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.SettingPaths;
import dev.headroom.loadmodel.LoadModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadIdentityTest {
  private static final String SERVER =
      "name: same\nbackends: [{name: a.1, url: 'jdbc:postgresql://db/bench'}]\n";
  private static final String TPCC = SERVER + "tpcc: {warehouses: 1}";
  private static final String CUSTOM =
      SERVER
          + "custom: {transactions: [{name: t, params: {id: 'zipf(1, 1000)'}, sql: 'select :id'}]}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tpcc.sql=procedures |",
        "tpcc.sql=statements | tpcc.sql",
        "cutoff.limit=1000ms |",
        "cutoff.limit=999ms | cutoff.limit",
        "tpcc.mix={new-order: 4.5, payment: 4.3, order-status: 0.4, delivery: 0.4, stock-level: 0.4} |",
        "tpcc.mix={new-order: 43, payment: 45, order-status: 4, delivery: 4, stock-level: 4} | tpcc.mix.new-order tpcc.mix.payment",
        "backends.0.first-warmup=0s |"
      })
  void aSettingCountsByItsMeaning(String override, String differing) {
    assertThat(
            String.join(
                " ",
                WorkloadIdentity.differences(List.of(settings(TPCC), settings(TPCC, override)))))
        .isEqualTo(requireNonNullElse(differing, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ZIPF(1,1k) | 0",
        "zipf(1, 1000, 1.0) | 0",
        "zipf(1, 1000, 0.9) | 1",
        "uniform(1, 1000) | 1"
      })
  void soDoesAGenerator(String generator, int differences) {
    assertThat(
            WorkloadIdentity.differences(
                List.of(settings(CUSTOM), settings(CUSTOM.replace("zipf(1, 1000)", generator)))))
        .hasSize(differences);
  }

  @ParameterizedTest
  @CsvSource({
    "ramp.hold, ramp.hold=10m",
    "cutoff.max-errors, cutoff.max-errors=2%",
    "backends.a.1.timeout, backends.0.timeout=5s",
    "custom.transactions.t.think, custom.transactions.0.think=1s"
  })
  void aKeyThatAnOlderReleaseLackedHadItsDefault(String path, String override) {
    Map<String, String> old = new HashMap<>(settings(CUSTOM));
    assertThat(old.remove(path)).isNotNull();

    assertThat(WorkloadIdentity.differences(List.of(old, settings(CUSTOM)))).isEmpty();
    assertThat(WorkloadIdentity.differences(List.of(old, settings(CUSTOM, override))))
        .containsExactly(path);
  }

  @Test
  void aPrivateValueIsComparedByItsChecksumAlsoWithOneThatWasSavedInClear() {
    String workload =
        "name: w\ncustom: {transactions: [{name: t, params: {k: 'choice(%s)'}, sql: 'select :k'}]}\nbackends: [{name: a, url: 'jdbc:h2:mem:a'}]";
    Map<String, String> clear = Plans.read(workload.formatted("one"), Map.of()).settings();
    Map<String, String> same =
        Plans.read(workload.formatted("${K}"), Map.of("K", "one")).settings();
    Map<String, String> other =
        Plans.read(workload.formatted("${K}"), Map.of("K", "two")).settings();

    assertThat(same.get("custom.transactions.t.params.k")).startsWith("choice(${K}) (checksum ");
    assertThat(WorkloadIdentity.differences(List.of(clear, same))).isEmpty();
    assertThat(WorkloadIdentity.differences(List.of(same, other)))
        .containsExactly("custom.transactions.t.params.k");
  }

  @Test
  void eachReplicaKeepsItsOwnOptions() {
    String replicas =
        "backends.0.replicas=['jdbc:postgresql://r1/b?%s', 'jdbc:postgresql://r2/b?%s']";
    String one = "currentSchema=a&ssl=true";
    Map<String, String> saved = settings(TPCC, replicas.formatted(one, "currentSchema=b"));

    assertThat(
            WorkloadIdentity.differences(
                List.of(
                    saved,
                    settings(
                        TPCC, replicas.formatted("ssl=true&currentSchema=a", "currentSchema=b")))))
        .isEmpty();
    assertThat(
            WorkloadIdentity.differences(
                List.of(saved, settings(TPCC, replicas.formatted("currentSchema=b", one)))))
        .containsExactly("backends.a.1.replicas");
  }

  @Test
  void limitsCountInAnyOrder() {
    String limits = "cutoff.limits=[{transaction: payment, limit: %s}, {limit: %s}]";
    Map<String, String> saved = settings(TPCC, limits.formatted("1s", "2s"));

    assertThat(
            WorkloadIdentity.differences(
                List.of(
                    saved,
                    settings(
                        TPCC,
                        "cutoff.limits=[{limit: 2000ms}, {limit: 1s, transaction: payment}]"))))
        .isEmpty();
    assertThat(
            WorkloadIdentity.differences(
                List.of(saved, settings(TPCC, limits.formatted("2s", "1s")))))
        .containsExactly("cutoff.limits");
  }

  @Test
  void thePathsThatReportsAskForAreThoseThatAreSaved() {
    LoadModel by = Plans.with().ramp().by();

    assertThat(List.of(SettingPaths.LOAD_MODEL, SettingPaths.MAX_LAG))
        .allMatch(path -> PlanReader.ROOT.find(path).isPresent());
    assertThat(SettingPaths.fixLoads(settings(TPCC, "ramp.users=[5, 9]"), by)).isTrue();
    assertThat(SettingPaths.fixLoads(settings(TPCC, "ramp.from=5", "ramp.to=5"), by)).isTrue();
    assertThat(SettingPaths.fixLoads(settings(TPCC, "ramp.from=5", "ramp.to=9"), by)).isFalse();
  }

  @Test
  void anotherKindOfWorkloadDiffers() {
    assertThat(WorkloadIdentity.differences(List.of(settings(TPCC), settings(CUSTOM))))
        .contains("tpcc.warehouses", "custom.transactions.t.sql");
  }

  private static Map<String, String> settings(String yaml, String... overrides) {
    return Plans.read(yaml, Map.of(), overrides).settings();
  }
}
