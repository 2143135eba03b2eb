package dev.headroom.expr;

import org.jspecify.annotations.Nullable;

/** A part of an expression. */
@FunctionalInterface
public interface Term {
  @Nullable Object in(Scope scope);
}
