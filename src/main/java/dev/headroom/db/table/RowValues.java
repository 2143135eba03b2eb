package dev.headroom.db.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a row as JDBC objects, for drivers that take no stream of text. */
public final class RowValues implements RowSink {
  private final List<@Nullable Object> values = new ArrayList<>();

  private RowValues() {}

  /** The next row, or empty at the end. */
  public static Optional<List<@Nullable Object>> next(Rows rows) {
    RowValues row = new RowValues();
    return rows.next(row) ? Optional.of(row.values) : Optional.empty();
  }

  public static Stream<List<@Nullable Object>> stream(Rows rows) {
    return Stream.generate(() -> next(rows))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  @Override
  public RowSink integer(int value) {
    return add(value);
  }

  @Override
  public RowSink decimal(long unscaled, int scale) {
    return add(BigDecimal.valueOf(unscaled, scale));
  }

  @Override
  public RowSink text(byte[] ascii, int length) {
    return add(new String(ascii, 0, length, US_ASCII));
  }

  @Override
  public RowSink timestamp(LocalDateTime value) {
    return add(value);
  }

  @Override
  public RowSink nothing() {
    return add(null);
  }

  private RowSink add(@Nullable Object value) {
    values.add(value);
    return this;
  }
}
