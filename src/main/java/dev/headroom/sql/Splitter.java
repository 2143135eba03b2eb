package dev.headroom.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the statements of a text. */
public final class Splitter {
  /** Their beginnings are not counted, since IF and REPEAT are functions too. */
  private static final Set<String> UNCOUNTED_BLOCKS =
      Set.of("if", "loop", "while", "repeat", "for");

  private Splitter() {}

  /** Throws {@link UnclosedException}. What holds nothing but comments is left out. */
  public static List<Statement> split(String text, Syntax syntax) {
    List<Statement> statements = new ArrayList<>();
    List<Token> current = new ArrayList<>();
    for (Token token : Lexer.scan(text, syntax)) {
      if (token.kind() == Token.Kind.BREAK
          || (token.kind() == Token.Kind.SEMICOLON && !isInBlock(current))) {
        Statement.of(current, syntax).ifPresent(statements::add);
        current.clear();
      } else {
        current.add(token);
      }
    }
    Statement.of(current, syntax).ifPresent(statements::add);
    return statements;
  }

  private static boolean isInBlock(List<Token> soFar) {
    Words words = new Words(soFar.stream().filter(Token::counts).toList());
    if (!words.definesRoutine() && !(words.at(0).equals("begin") && !words.beginsTransaction())) {
      return false;
    }
    int depth = 0;
    for (int index = 0; index < words.size(); index++) {
      depth +=
          switch (words.keywordAt(index)) {
            case "begin" -> 1;
            case "case" -> words.at(index - 1).equals("end") ? 0 : 1;
            case "end" -> closesUncountedBlock(words, index) ? 0 : -1;
            default -> 0;
          };
    }
    return depth > 0;
  }

  /** Not so in {@code case ... end for update}, where no semicolon comes before. */
  private static boolean closesUncountedBlock(Words words, int end) {
    String block = words.at(end + 1);
    return UNCOUNTED_BLOCKS.contains(block)
        && (block.equals("repeat") || words.at(end - 1).equals(";"));
  }
}
