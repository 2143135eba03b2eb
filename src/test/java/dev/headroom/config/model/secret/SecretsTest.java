package dev.headroom.config.model.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      jdbc:postgresql://h/d?password=S3cretPw%39x |           | S3cretPw9x
      jdbc:postgresql://h/d?password=S3cretPw%39x |           | s3cretpw9x
      jdbc:postgresql://h/d?password=S3cretPw%39x |           | %53%33cretPw%2539x
      jdbc:postgresql://h/d?password=a+b%2Fc      |           | a b/c
      jdbc:mariadb://h/d?password=100%+x          |           | 100% x
      jdbc:sqlserver://h;password={a;b}}c}        |           | a;b}c
      jdbc:postgresql://h/d                       | p@ss wörd | p%40ss+w%c3%b6rd
      jdbc:postgresql://h/d                       | it's"me   | it''s\\"me
      jdbc:postgresql://h/d                       | it's$me   | it'\\''s\\$me
      """)
  void aPasswordIsMaskedInEverySpelling(String url, String password, String echoed) {
    assertThat(
            Secrets.mask(
                "got <" + echoed + "> here",
                Stream.concat(UrlSecrets.in(url), Stream.ofNullable(password).map(Secret::of))))
        .isEqualTo("got <***> here");
  }

  @Test
  void aCommandsOutputHasNoPasswordOfAnyBackend() {
    Plan plan =
        Plans.read(
            "tpcc: {warehouses: 1}\nbackends: [{name: a, url: 'jdbc:h2:mem:a', password: bench}, {name: b, url: 'jdbc:h2:mem:b', password: bench-Pr0d}]",
            Map.of());

    assertThat(plan.only(List.of("a")).redact("bench-Pr0d and bench")).isEqualTo("*** and ***");
  }
}
