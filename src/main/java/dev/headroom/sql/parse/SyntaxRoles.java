package dev.headroom.sql.parse;

import dev.headroom.sql.Nesting;
import dev.headroom.sql.Token;
import dev.headroom.sql.Words;
import dev.headroom.sql.parse.ParameterUse.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Knows the places where a value says how a statement works, and not what it works on. The parser
 * needs them, as only a number may stand in some.
 */
final class SyntaxRoles {
  /** The role of some arguments of some functions, by their positions from 0. */
  private record Arguments(Role role, IntPredicate positions, String functions) {}

  private static final List<Arguments> ARGUMENTS =
      List.of(
          new Arguments(
              Role.SIZE, at -> true, "n?(var)?char|character|varying|(var)?binary|numeric|decimal"),
          new Arguments(Role.SIZE, at -> true, "timestamp(tz)?|datetime2?|now|current_timestamp"),
          new Arguments(Role.NAME, at -> at == 0, "(next|curr|set)val|current_setting|set_config"),
          new Arguments(Role.OPTION, at -> at == 0, "date_trunc|date_part"),
          new Arguments(Role.OPTION, at -> at == 1, "encode|decode|digest|convert_(from|to)"),
          new Arguments(Role.FORMAT, at -> at == 1, "to_(char|date|timestamp|number)|str_to_date"),
          new Arguments(Role.FORMAT, at -> at == 1, "(date|time)_format|from_unixtime"),
          new Arguments(Role.TIME_ZONE, at -> at == 0, "timezone"),
          new Arguments(Role.TIME_ZONE, at -> at == 2, "date_trunc"),
          new Arguments(Role.TIME_ZONE, at -> at > 0, "convert_tz"),
          new Arguments(
              Role.JSON_PATH, at -> at > 0, "json_(extract|remove)|jsonb?_extract_path(_text)?"),
          new Arguments(Role.JSON_PATH, at -> at == 1, "json_(value|query|modify)"),
          new Arguments(Role.JSON_PATH, at -> at == 1, "jsonb_(set|insert|path_query|path_exists)"),
          new Arguments(Role.JSON_PATH, at -> at % 2 == 1, "json_(set|insert|replace)"),
          new Arguments(Role.JSON_PATH, at -> at % 2 == 0, "json_object|jsonb?_build_object"));

  private static final Set<String> ROWS = Words.set("limit offset fetch top");
  private static final Set<String> JOINING =
      Words.set("concat concat_ws format json_build_object jsonb_build_object");

  private SyntaxRoles() {}

  /** One role for each parameter, from the words next to it. */
  static List<Role> of(Words words) {
    List<Nesting> nesting = Nesting.of(words);
    return words
        .indexes()
        .filter(at -> words.tokens().get(at).kind() == Token.Kind.PARAMETER)
        .mapToObj(
            at ->
                ofArgument(words, at, nesting.get(at))
                    .orElseGet(() -> ofOther(words, at, nesting.get(at))))
        .toList();
  }

  private static Optional<Role> ofArgument(Words words, int at, Nesting in) {
    if (!words.is(at - 1, "(", ",") || !words.is(at + 1, ")", ",", "::")) {
      return Optional.empty();
    }
    // The first of several arguments is the language.
    if (words.is(at - 1, "(")
        && words.is(at + 1, ",")
        && in.function().matches("\\w*to_ts(vector|query)|ts_headline")) {
      return Optional.of(Role.OPTION);
    }
    return ARGUMENTS.stream()
        .filter(each -> each.positions.test(in.position()) && in.function().matches(each.functions))
        .map(Arguments::role)
        .findFirst();
  }

  private static Role ofOther(Words words, int at, Nesting in) {
    if (words.is(at - 1, "collate", "as") || words.is(at + 1, ":: regclass")) {
      return Role.NAME;
    } else if (words.is(at - 1, "escape", "separator")) {
      return Role.OPTION;
    } else if (words.is(at - 3, "at time zone")) {
      return Role.TIME_ZONE;
    } else if (words.is(at - 1, "?")
        || words.is(at - 2, "- >", "# >")
        || words.is(at - 3, "- > >", "# > >")) {
      return Role.JSON_PATH;
    } else if (in.clause().equals("by")
        && words.is(at - 1, "by", ",")
        && words.at(at + 1).matches("[a-z,);]*")) {
      return Role.SIZE;
    } else if (ROWS.contains(in.clause())
        || ROWS.contains(in.function())
        || words.is(at - 1, "top")) {
      return Role.ROWS;
    }
    return JOINING.contains(in.function()) || words.is(at - 1, "then", "else")
        ? Role.LABEL
        : Role.OTHER;
  }
}
