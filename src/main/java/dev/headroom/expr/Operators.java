package dev.headroom.expr;

import static dev.headroom.text.BadValueException.require;

import dev.headroom.text.BadValueException;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** What stands between two values. The result is whole unless one of them is not. */
final class Operators {
  private Operators() {}

  static BinaryOperator<Object> of(String symbol) {
    return switch (symbol) {
      case "+" -> either(Math::addExact, Double::sum);
      case "-" -> either(Math::subtractExact, (a, b) -> a - b);
      case "*" -> either(Math::multiplyExact, (a, b) -> a * b);
      case "/" -> either((a, b) -> b == -1 ? Math.negateExact(a) : a / divisor(b), (a, b) -> a / b);
      case "%" -> whole((a, b) -> a % divisor(b));
      case "|" -> whole((a, b) -> a | b);
      case "#" -> whole((a, b) -> a ^ b);
      case "&" -> whole((a, b) -> a & b);
      case "<<" -> whole((a, b) -> a << b);
      case ">>" -> whole((a, b) -> a >> b);
      case "=" -> Operators::equal;
      case "<>", "!=" -> (a, b) -> !equal(a, b);
      case "<" -> Operators::less;
      case ">" -> (a, b) -> less(b, a);
      case "<=" -> (a, b) -> less(a, b) || equal(a, b);
      case ">=" -> (a, b) -> less(b, a) || equal(a, b);
      default -> throw new IllegalArgumentException(symbol);
    };
  }

  static BinaryOperator<Object> either(LongBinaryOperator whole, DoubleBinaryOperator fraction) {
    return (a, b) -> {
      try {
        if (Values.numeric(a) instanceof Long first && Values.numeric(b) instanceof Long second) {
          return whole.applyAsLong(first, second);
        }
        return fraction.applyAsDouble(Values.fraction(a), Values.fraction(b));
      } catch (ArithmeticException e) {
        throw new BadValueException("a whole number is out of range");
      }
    };
  }

  private static BinaryOperator<Object> whole(LongBinaryOperator operator) {
    return (a, b) -> operator.applyAsLong(Values.whole(a), Values.whole(b));
  }

  private static long divisor(long value) {
    require(value != 0, "it divides by zero");
    return value;
  }

  private static boolean equal(Object a, Object b) {
    return (a.getClass() == b.getClass() && !(a instanceof Double))
        ? a.equals(b)
        : Values.fraction(a) == Values.fraction(b);
  }

  private static boolean less(Object a, Object b) {
    return (Values.numeric(a) instanceof Long first && Values.numeric(b) instanceof Long second)
        ? first < second
        : Values.fraction(a) < Values.fraction(b);
  }
}
