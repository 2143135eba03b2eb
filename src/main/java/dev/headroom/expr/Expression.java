package dev.headroom.expr;

import static dev.headroom.expr.ExpressionException.require;
import static java.util.Objects.requireNonNull;
import static org.apache.commons.lang3.StringUtils.countMatches;

import dev.headroom.expr.grammar.ExprLexer;
import dev.headroom.expr.grammar.ExprParser;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An expression that has been read. Its methods throw {@link ExpressionException}. Thread-safe. */
public final class Expression {
  /** A generator is not held to this, as its words or its SQL may be many. */
  private static final int LONGEST = 4_000;

  private final Terms read;
  private final Term term;

  /** If the whole is a call of a generator, the term gives a stored value, and else an operand. */
  private final @Nullable ParamGenerator generator;

  private final @Nullable List<Object> meaning;

  Expression(
      Terms read, Term term, @Nullable ParamGenerator generator, @Nullable List<Object> meaning) {
    this.read = read;
    this.term = term;
    this.generator = generator;
    this.meaning = meaning;
  }

  /** For a look at the expression, whose sources give no values. */
  public static Expression parse(String text) {
    return parse(text, name -> name, source -> source);
  }

  /**
   * @param naming gives the name under which the scope knows a variable
   * @param linking gives the term that draws from a source
   */
  public static Expression parse(
      String text, UnaryOperator<String> naming, Function<ParamSource, Term> linking) {
    require(
        text.length() <= LONGEST
            || ParamGenerator.named(StringUtils.substringBefore(text, "(").strip()).isPresent(),
        "it has over " + LONGEST + " characters; split it up");
    ExprParser parser =
        new ExprParser(new CommonTokenStream(new ExprLexer(CharStreams.fromString(text)))) {
          @Override
          public void enterRecursionRule(
              ParserRuleContext rule, int state, int index, int precedence) {
            Terms.requireShallow(rule);
            super.enterRecursionRule(rule, state, index, precedence);
          }
        };
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      Expression whole = new Terms(naming, linking).expression(parser.input().expr());
      require(
          whole.isFixed()
              || whole.sources().stream().noneMatch(ParamSource.Sequence.class::isInstance),
          "a sequence must stand alone, or in a list of a written length; give it a parameter of its own");
      return whole;
    } catch (ParseCancellationException e) {
      throw misplaced(
          ((RecognitionException) requireNonNull(e.getCause())).getOffendingToken(), parser, text);
    }
  }

  private static ExpressionException misplaced(Token token, ExprParser parser, String text) {
    Token before = parser.getTokenStream().get(Math.max(0, token.getTokenIndex() - 1));
    if (token.getType() == Token.EOF && countMatches(text, '(') > countMatches(text, ')')) {
      return new ExpressionException(
          "it ends too early; close its bracket, and inside { } put it in quotes");
    }
    if (before.getType() == ExprLexer.NAME && !token.getText().equals("(")) {
      return Terms.unknown(before.getText(), false);
    }
    String problem =
        token.getType() == Token.EOF ? "it ends too early" : token.getText() + " is out of place";
    return new ExpressionException(
        before.getText().equals(",") && token.getText().matches("[,)]")
            ? "an argument is empty; remove the comma"
            : problem + "; write it like :a + 1 > random(1, :b)");
  }

  /** In the order of their first use. */
  public Set<String> variables() {
    return Collections.unmodifiableSet(read.variables);
  }

  public List<ParamSource> sources() {
    return Collections.unmodifiableList(read.sources);
  }

  /** Whether the whole is a call of one of these generators. */
  public boolean calls(ParamGenerator... any) {
    return Arrays.asList(any).contains(generator);
  }

  /** Whether it is a generator whose arguments are all written out, so that it cannot fail. */
  public boolean isFixed() {
    return meaning != null;
  }

  /** The generators and arguments of a fixed expression, which are equal in all its spellings. */
  public Optional<List<Object>> meaning() {
    return Optional.ofNullable(meaning);
  }

  /** As an operand. */
  public @Nullable Object evaluate(Scope scope) {
    return generator == null ? term.in(scope) : scope.operand(term.in(scope));
  }

  /** As a statement takes it. */
  @Nullable Object stored(Scope scope) {
    return generator == null ? scope.stored(term.in(scope)) : term.in(scope);
  }

  /** Gives a variable the value, and for a list gives {@code name.rows} its length. */
  public Scope assign(String name, Scope scope) {
    Object value = stored(scope);
    scope.values.put(name, value);
    if (value instanceof List<?> list) {
      scope.values.put(name + ".rows", list.size());
    }
    return scope;
  }

  /** Zero and null are false. */
  public boolean isTrue(Scope scope) {
    return Values.truth(evaluate(scope));
  }

  public long whole(Scope scope) {
    return Values.whole(evaluate(scope));
  }
}
