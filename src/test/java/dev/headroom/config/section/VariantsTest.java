package dev.headroom.config.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.secret.Secret;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantsTest {
  private static Plan read(String backend) {
    return Plans.read(
        "tpcc: {warehouses: 1}\nbackends:\n  - name: db\n    url: jdbc:postgresql:a\n"
            + backend.indent(4),
        Map.of());
  }

  @Test
  void eachCombinationIsABackendThatItsCommandsCanTell() {
    Plan plan =
        read(
            """
        session: {work_mem: 1MB, jit: 'off'}
        before: ./use.sh "${HEADROOM_VARY_VOLUME}"
        vary: {connections: [8, 16], session.Work_Mem: [4MB, "a'; $${b}"], volume: [ssd]}
        """);
    assertThat(plan.only(List.of("db")).backends())
        .extracting(Backend::name, Backend::connections)
        .startsWith(tuple("db connections=8 work_mem=4MB volume=ssd", 8))
        .hasSize(4);
    Backend last = plan.backends().get(3);
    assertThat(last.session())
        .isEqualTo(Map.of("work_mem", Secret.of("a'; ${b}"), "jit", Secret.of("off")));
    assertThat(last.environment())
        .containsEntry("HEADROOM_VARY_CONNECTIONS", "16")
        .containsEntry("HEADROOM_VARY_SESSION_WORK_MEM", "a'; ${b}")
        .containsEntry("HEADROOM_VARY_VOLUME", "ssd");
    assertThat(read("vary: {session: {jit: [on, off]}}").backends())
        .extracting(Backend::name)
        .containsExactly("db jit=on", "db jit=off");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      vary: {conections: [1, 2]} | did you mean connections?
      vary: {work_mem: [1MB, 2MB]} | write session.work_mem
      vary: {connections: [0, 1], timeout: [1m, 2m]} | connections must be
      vary: {connections: [1, 1]} | has a value twice
      vary: {connections: 4} | must be a list
      vary: {password: [a, b]} | cannot be varied
      vary: {session.a: [1, 2, 3, 4, 5], session.b: [1, 2, 3, 4, 5], session.c: [1, 2, 3]} | 75 combinations
      before: echo $HEADROOM_VARY_X | gives no HEADROOM_VARY_X
      session: {a=1;drop: 1} | is no name of a setting
      session: {default_transaction_isolation: serializable} | `isolation`
      """)
  void aMistakeIsToldOnceWithItsLine(String backend, String remedy) {
    assertThatThrownBy(() -> read(backend))
        .hasMessageContaining(remedy)
        .hasMessageContaining(".yaml:")
        .message()
        .hasLineCount(1);
  }
}
