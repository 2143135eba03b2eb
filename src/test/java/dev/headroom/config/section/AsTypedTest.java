package dev.headroom.config.section;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.yaml.Environment;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Workloads as people type and save them: the plan of the clean one, or a message with the cause.
 */
class AsTypedTest {
  private static final String CLEAN =
      """
      name: größe
      tpcc:
        warehouses: 2
        pacing: 0.5
      ramp:
        to: 15000
        warmup: 90s
        measure: 120s
        stop-after: 3
      backends:
        - name: a
          url: jdbc:postgresql://db:5433/bench?sslmode=require
          user: bench
          password: 007
          price: 21000
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-8, false", "UTF-16LE, true", "UTF-16BE, true"})
  void anEditorsEncodingAndLineEndsChangeNothing(String charset, boolean marked)
      throws IOException {
    byte[] saved =
        ((marked ? "\uFEFF" : "") + CLEAN.replace("\n", "\r\n")).getBytes(Charset.forName(charset));
    assertThat(read(saved)).isEqualTo(read(CLEAN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16LE"})
  void anEncodingThatWouldHaveToBeGuessedIsRefused(String charset) {
    assertThatThrownBy(() -> read(CLEAN.getBytes(Charset.forName(charset))))
        .hasMessageContaining("is not UTF-8 text");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          stop-after    | STOP_AFTER
          tpcc:         | TPCC :
          90s           | 1m30s
          90s           | 1.5 Minutes
          120s          | 2 min
          15000         | 15_000
          15000         | 15k
          15000         | "15000"
          0.5           | .5   # half
          007           | '007'
          007           | 007 # not a secret
          007           | !!str 007
          name: größe   | name: &unused "gr\\u00f6\\u00dfe"
          jdbc:postgresql | postgres
          jdbc:postgresql:// | postgresql://bench:007@
          """)
  void theseMeanTheSame(String clean, String typed) throws IOException {
    assertThat(read(CLEAN.replace(clean, typed))).isEqualTo(read(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          90s   | 90                  | 7: ramp.warmup needs a unit
          90s   | 1:30                | 7: ramp.warmup must be a duration
          0.5   | 0,5                 | 4: tpcc.pacing must be a number, not '0,5'; a comma is ambiguous
          21000 | 21.000              | 15: backends.a.price could be thousands or a fraction
          007   | hunter #2           | 14: YAML takes this # for a comment
          007   | #hunter2            | 14: YAML takes this # for a comment
          007   | !hunter 2           | 14: a value that starts with ! is a tag
          007   | "hunter\\t2"        | 14: in "double quotes" a backslash starts an escape
          007   | "\\hunter2"         | 14: in "double quotes" a backslash starts an escape
          007   | “hunter2”           | 14: these curly quotes
          007   | null                | 14: backends.a.password has no value
          007   | $SECRET             | 14: backends.a.password is not read as a variable in this form
          007   | '%SECRET%'          | 14: backends.a.password is not read as a variable in this form
          007   | @hunter2            | 14: YAML reserves the character
          007   | ${UNSET:hunter2}    | 14: backends.a.password is not read as a variable in this form
          007   | ${SECRET:-${B}}     | 14: backends.a.password has a ${...} inside the default
          jdbc:postgresql:// | jdbc:postgresql://bench:hunter?a=b@ | 12: backends.a.url is not of the form
          007   | ${GARBLED}          | 14: backends.a.password has letters that Java could not read
          007   | {hunter,2}          | 14: inside { } a comma ends a value
          größe | "C:\\new folder\\t" | 1: in "double quotes" a backslash starts an escape
          jdbc:postgresql:// | postgres://bench:hunter2@   | 14: backends.a.password differs from the one in the url
          jdbc:postgresql:// | postgres://bench:hunter/2@  | 12: backends.a.url is not of the form
          jdbc:postgresql:// | postgres://bench:12?hunter@ | 12: backends.a.url is not of the form
          jdbc:postgresql:// | postgres://bench:hunter%@   | 12: backends.a.url is not of the form
          sslmode=require | sslmode=strict | 12: backends.a.url has a wrong value for sslmode
          """)
  void theseAreRefusedWithTheirLineAndNoPassword(String clean, String typed, String message) {
    assertThatThrownBy(() -> read(CLEAN.replace(clean, typed)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("w.yaml:" + message)
        .hasMessageNotContaining("hunter");
  }

  @Test
  void whatCannotBeSeenIsNamed() {
    assertThatThrownBy(() -> read(CLEAN.replace("  warehouses", "\twarehouses")))
        .hasMessageContaining(":3: YAML does not allow tabs");
    assertThatThrownBy(() -> read("tpcc:\n\u00a0\u00a0warehouses: 2\n"))
        .hasMessageContaining(":2: this line is indented with no-break spaces");
    assertThatThrownBy(() -> read(CLEAN.replace("pacing: ", "pacing:\u00a0")))
        .hasMessageContaining("followed by a no-break space");
    assertThatThrownBy(() -> read(CLEAN + "\u001a"))
        .hasMessageContaining(":16: there is a control character");
    assertThatThrownBy(() -> read(CLEAN + "---\nseed: 1\n"))
        .hasMessageContaining(":16: --- starts a second document");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0x1F",
        "1e3",
        "1_000",
        "true",
        "a#b",
        "pa$$word$1",
        "$NOT_SET",
        "50%",
        "a\\tb",
        "a&b=c;d",
        "пароль"
      })
  void aPasswordIsItsCharacters(String password) throws IOException {
    assertThat(read(CLEAN.replace("007", password)).backends().get(0).login().password().reveal())
        .isEqualTo(password);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://u:p%2Fa+s@s@h/d?application_name=a+b | jdbc:postgresql://h/d?ApplicationName=a%2Bb | u | p/a+s@s
          postgresql://[::1]:5433,h2                      | jdbc:postgresql://[::1]:5433,h2/            |   |
          jdbc:postgresql://u:p@h/d?currentSchema=s       | jdbc:postgresql://h/d?currentSchema=s       | u | p
          postgres://u@/d?port=5433&host=h                | jdbc:postgresql://h:5433/d                  | u |
          jdbc:postgresql://h/d?user=a@b                  | jdbc:postgresql://h/d?user=a@b              |   |
          mysql://u@h:3307/d?ssl-mode=REQUIRED            | jdbc:mysql://h:3307/d?sslMode=REQUIRED      | u |
          """)
  void aUrlMayHoldItsAccount(String typed, String url, String user, String password) {
    assertThat(Plans.with("backends.a.url=" + typed).backends().get(0))
        .extracting(Backend::url, each -> each.login().user(), each -> each.login().password())
        .containsExactly(Secret.of(url), user, password == null ? null : Secret.of(password));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          >/update t set a = 0 -- reset/where b = 1 ; joins the lines
          update t set a = 0 -- reset/where b = 1   ; joins the lines
          update t set a = a # 4 where b = 1        ; would cut the SQL short
          select a #>> b from t                     ; would cut the SQL short
          |/update t set a = 0 -- reset/where b = 1 ;
          > # prose/update t/set a = 0 -- reset     ;
          select 1   # where the users start        ;
          """)
  void sqlIsNeverCutShort(String sql, String problem) {
    String yaml =
        "backends: [{name: a, url: 'jdbc:h2:mem:a'}]\ncustom:\n transactions:\n - name: t\n   sql: "
            + sql.replace("/", "\n     ")
            + "\n";
    Throwable thrown = catchThrowable(() -> read(yaml));
    if (problem == null) {
      assertThat(thrown).isNull();
    } else {
      assertThat(thrown).hasMessageContaining(problem);
    }
  }

  @Test
  void pathsStartAtTheFileWithEitherSlash() throws IOException {
    Plan plan =
        read(
            "key: keys\\fleet.key\ntpcc: {warehouses: 1}\nbackends: [{name: a, url: 'jdbc:h2:./data/db;MODE=Regular'}]");
    assertThat(plan.key()).isEqualTo(directory.resolve("keys").resolve("fleet.key"));
    assertThat(plan.backends().get(0).url().reveal())
        .isEqualTo("jdbc:h2:" + directory.resolve("data").resolve("db") + ";MODE=Regular");
    assertThat(read(CLEAN + "key: ~/k").key())
        .isEqualTo(Path.of(System.getProperty("user.home"), "k"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDriveIsNotTakenForAFolder() {
    assertThatThrownBy(() -> read(CLEAN + "key: C:\\keys\\fleet.key"))
        .hasMessageContaining("key is a path on Windows");
  }

  @Test
  void aCommandThatCmdWouldRunOtherwiseIsRefusedThere() {
    Environment windows = new Environment(Map.of("V", "x"), true);
    assertThat(windows.checkCommand("use.cmd %V% $${ps}\n")).isEqualTo("use.cmd %V% ${ps}");
    assertThatThrownBy(() -> windows.checkCommand("use.cmd ${V}"))
        .hasMessageContaining("write %NAME%");
    assertThatThrownBy(() -> windows.checkCommand("a\nb"))
        .hasMessageContaining("only the first line");
  }

  @Test
  void aThousandBackendsMayShareAnAnchorAndNoMore() throws IOException {
    assertThat(read(backends(1000)).backends()).hasSize(1000);
    assertThatThrownBy(() -> read(backends(1001)))
        .hasMessageContaining("backends can be at most 1000");
  }

  @Test
  void whatIsBeyondALimitIsRefusedByItsName() {
    String bomb =
        IntStream.range(1, 40)
            .mapToObj(
                level -> "k%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1))
            .collect(joining("", "k0: &a0 x\n", ""));
    Map.of(
            bomb,
            "more than 100000 values",
            "a: &a " + "x".repeat(1_000_000) + "\nb: [" + "*a, ".repeat(20) + "]",
            "10000000 characters",
            "a: &a [*a]",
            "no such anchor",
            "[".repeat(1_000_000),
            "nested more than 20 deep",
            "#".repeat(2_000_001),
            "is over 2 MB",
            CLEAN.replace("15000", "9".repeat(1_000_000)),
            "longer than 10000 characters",
            CLEAN.replace("15000", "10000001"),
            "from 1 to 10000000",
            CLEAN + "    connections: 10001",
            "from 1 to 10000",
            CLEAN.replace("to: 15000", "users: [" + "1, ".repeat(10_001) + "]"),
            "more than 10000 items",
            IntStream.range(0, 5000).mapToObj(n -> "k" + n + ": 1\n").collect(joining()),
            "reading stopped here")
        .forEach(
            (yaml, message) ->
                assertThatThrownBy(() -> read(yaml))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(message));
  }

  private static String backends(int count) {
    return IntStream.range(1, count)
        .mapToObj(n -> "- {<<: *first, name: b" + n + "}\n")
        .collect(
            joining(
                "",
                "tpcc: {warehouses: 1}\nbackends:\n- &first {name: a, url: 'jdbc:h2:mem:a'}\n",
                ""));
  }

  private Plan read(String yaml) throws IOException {
    return read(yaml.getBytes(UTF_8));
  }

  private Plan read(byte[] yaml) throws IOException {
    return PlanReader.read(
        Files.write(directory.resolve("w.yaml"), yaml),
        List.of(),
        Map.of("SECRET", "s", "GARBLED", "hunter\uFFFD"));
  }
}
