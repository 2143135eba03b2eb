package dev.headroom.config.model.custom;

import dev.headroom.config.model.CustomPlan;
import java.time.LocalDateTime;
import java.util.List;

/** Where the values of a parameter come from. Ranges include both ends. */
public sealed interface Param {
  record Uniform(long low, long high) implements Param {}

  /** The value at rank r from {@code low} comes in proportion to 1 / r ^ exponent. */
  record Zipf(long low, long high, double exponent, boolean scattered) implements Param {}

  /** TPC-C's non-uniform function. */
  record NuRand(int a, int low, int high) implements Param {}

  /** The ends are counted in units of the last of so many decimal places. */
  record Decimal(long low, long high, int places) implements Param {}

  record Text(int shortest, int longest) implements Param {}

  /** The options are bound as {@code type}. */
  record Choice(List<String> options, Type type) implements Param {
    public enum Type {
      NUMBER,
      BOOLEAN,
      TEXT
    }
  }

  record Sequence(long start) implements Param {}

  record Uuid() implements Param {}

  record Now() implements Param {}

  record Timestamp(LocalDateTime from, LocalDateTime to) implements Param {}

  record User() implements Param {}

  /** The stretch between each two points is as likely as any other. */
  record Quantiles(List<Long> points) implements Param {}

  /** Sent as text. */
  record Quoted(Param number) implements Param {}

  /**
   * A column of a random row of a {@link KeySample}. Above 0, {@code skew} is as in {@link Zipf}.
   */
  record Query(Sql sql, double skew) implements Param {}

  record Computed(Sql expression) implements Param {}

  /** Each item is drawn by itself. */
  record ListOf(int shortest, int longest, Param item) implements Param {}

  /** What draws the values, be they in a list or alone. */
  static Param single(Param param) {
    return param instanceof ListOf list ? list.item() : param;
  }

  /** {@code file} is a key of {@link CustomPlan#files}, and {@code column} one of its columns. */
  record Csv(String file, String column, Format format) implements Param {
    public enum Format {
      AUTO,
      TEXT,
      DECIMAL_COMMA,
      DECIMAL_POINT,
      DMY,
      MDY
    }
  }
}
