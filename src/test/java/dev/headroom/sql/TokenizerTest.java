package dev.headroom.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
  /** In these rows ⏎ is a line feed. Spaces are left out, and a string is given by its value. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL => a$1 $1 1.5e3 .5 t.1 => WORD a$1, PLACEHOLDER $1, NUMBER 1.5e3, NUMBER .5, WORD t, SYMBOL ., WORD 1
          POSTGRESQL => E'a'⏎'\\';' b => STRING a';, WORD b
          POSTGRESQL => 'a' 'b\\' => STRING a, STRING b\\
          POSTGRESQL => $é$'$$$é$::"a""b" => STRING '$$, SYMBOL ::, QUOTED_NAME "a""b"
          POSTGRESQL => /* /* */ a => UNCLOSED /* /* */ a
          POSTGRESQL => a#b--c⏎d => WORD a, SYMBOL #, WORD b, COMMENT --c, WORD d
          STANDARD => drop\u00a0\ufefftable => WORD drop, WORD table
          MYSQL => _utf8 'a\\'' "b" 2fa 0x1F => STRING a'b, WORD 2fa, NUMBER 0x1F
          MYSQL => 5--1#a => NUMBER 5, SYMBOL -, SYMBOL -, NUMBER 1, COMMENT #a
          MYSQL => /*!50001 a*/* => VERSION /*!50001, WORD a, COMMENT */, SYMBOL *
          SQL_SERVER => [a]]']N'b'⏎'c' $1 => QUOTED_NAME [a]]'], STRING b, STRING c, WORD $1
          """)
  void cutsATextByItsEnginesRules(Syntax syntax, String sql, String expected) {
    List<String> found = new ArrayList<>();
    for (Tokenizer tokens = new Tokenizer(sql.replace('⏎', '\n'), syntax); tokens.next(); ) {
      if (tokens.kind() != Token.Kind.SPACE) {
        found.add(
            tokens.kind()
                + " "
                + (tokens.kind() == Token.Kind.STRING ? tokens.value() : tokens.text()));
      }
    }

    assertThat(String.join(", ", found)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          select a, f(b) from s.t, u join g(1) on c for update of u => FUNCTION f, TABLE s.t, TABLE u, TABLE_FUNCTION g
          with recursive c as not materialized (select 1) select extract(day from d) from c => FUNCTION materialized, FUNCTION extract
          insert into t (a) select a is distinct from b from dual => TABLE t
          exec master..p; select 1 from #t, @v => PROCEDURE master..p, TABLE #t
          """)
  void findsTheTablesAndRoutinesThatAStatementNames(String sql, String expected) {
    assertThat(Mention.in(Statement.whole(sql, Syntax.SQL_SERVER).words()))
        .map(each -> each.kind() + " " + each.name())
        .containsExactly(expected.split(", "));
  }
}
