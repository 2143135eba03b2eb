package dev.headroom.grow.fill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.sql.Syntax;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTextTest {
  /** The rules are as the servers give them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      MYSQL      | (`s` in (_utf8mb4\\'new\\',_utf8mb4\\'it\\\\\\'s\\',_utf8mb4\\'a\\\\\\\\b\\',_utf8mb4\\'Ã©\\')) | (`s` in ('new','it''s','a\\b','é'))
      MYSQL      | (`n` between -(5) and -(1.5))         | (`n` between -5 and -1.5)
      MYSQL      | (`u` = _latin1\\'-(5)\\')             | (`u` = '-(5)')
      MYSQL      | `s` in ('it\\'s','Ã©')                | `s` in ('it''s','Ã©')
      MYSQL      | enum('a''b','c\\\\d')                 | enum('a''b','c\\d')
      POSTGRESQL | CHECK ((s = 'a\\'::text))             | CHECK ((s = 'a\\'::text))
      POSTGRESQL | enum(E'c\\\\d', 'e')                  | enum('c\\d', 'e')
      """)
  void valuesAreSpelledInOneWay(Syntax syntax, String rule, String standard) {
    assertThat(RuleText.standard(rule, syntax)).isEqualTo(standard);
  }
}
