package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.expr.Values;
import dev.headroom.sql.Untyped;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the steps of a workload and the scripts of pgbench differ over names and values. */
sealed interface Language {
  String variable(String written);

  /** What an expression gave, as later statements want it. */
  @Nullable Object stored(@Nullable Object value);

  @Nullable Object ofText(String text);

  /** A value as expressions want it. */
  default @Nullable Object read(@Nullable Object value) {
    if (value == null
        || value instanceof Long
        || value instanceof Double
        || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Number number) {
      return number instanceof Integer
          ? Long.valueOf(number.longValue())
          : Values.ofText(Values.text(number));
    }
    return value instanceof Untyped untyped ? ofText(untyped.text()) : value.toString();
  }

  record Steps() implements Language {
    @Override
    public String variable(String written) {
      return Instruction.variable(written);
    }

    /** A fraction keeps a decimal place, or it would be read back as a whole number. */
    @Override
    public @Nullable Object stored(@Nullable Object value) {
      if (value instanceof Double number && Double.isFinite(number)) {
        BigDecimal digits = Values.decimal(number);
        return digits.setScale(Math.max(1, digits.scale()));
      }
      return value instanceof Long whole
          ? Values.narrow(whole)
          : value instanceof String text ? new Untyped(text) : value;
    }

    @Override
    public Object ofText(String text) {
      return text;
    }
  }

  record Pgbench(Map<String, Param> params) implements Language {
    @Override
    public String variable(String written) {
      return CustomPlan.Pgbench.variable(written, params);
    }

    @Override
    public @Nullable Object stored(@Nullable Object value) {
      return value;
    }

    @Override
    public @Nullable Object ofText(String text) {
      return Values.ofText(text);
    }
  }
}
