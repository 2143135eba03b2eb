package dev.headroom.db.engine.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.table.Rows;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TabSeparatedStreamTest {
  @Test
  void writesEveryKindOfValueExactly() throws IOException {
    AtomicInteger left = new AtomicInteger(5_000);
    Rows rows =
        row -> {
          if (left.getAndDecrement() <= 0) {
            return false;
          }
          row.integer(0)
              .integer(100)
              .integer(Integer.MIN_VALUE)
              .decimal(-5, 2)
              .decimal(Long.MAX_VALUE, 2)
              .decimal(-1000, 2)
              .decimal(5, 4)
              .decimal(0, 2)
              .text("OE")
              .nothing()
              .timestamp(LocalDateTime.of(2024, 2, 3, 4, 5, 6));
          return true;
        };

    assertThat(new String(new TabSeparatedStream(rows).readAllBytes(), US_ASCII))
        .isEqualTo(
            "0\t100\t-2147483648\t-0.05\t92233720368547758.07\t-10.00\t0.0005\t0.00\tOE\t\\N\t2024-02-03 04:05:06\n"
                .repeat(5_000));
  }
}
