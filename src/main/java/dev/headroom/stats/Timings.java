package dev.headroom.stats;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Longs;
import dev.headroom.config.model.Metric;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A distribution of times that can be added to another. The mean and the maximum are exact;
 * percentiles come from a histogram and are at most 1% high. Not thread-safe.
 */
public final class Timings {
  private static final String NO_SAMPLES = "no samples, and a time of zero would pass any limit";

  /** Up to so many times are listed, which is far cheaper than a histogram to make and to add. */
  private static final int MOST_LISTED = 512;

  private transient @Nullable Histogram counted;
  private transient long[] listed = {};
  private transient int listedCount;
  private long sumMicros;
  private long maxMicros;

  public Timings() {}

  /** The times of {@link #encoded}, with their exact sum and maximum. */
  public Timings(String encoded, long sumMicros, long maxMicros) {
    addEncoded(encoded);
    this.sumMicros = sumMicros;
    this.maxMicros = maxMicros;
  }

  public void record(long micros) {
    sumMicros += micros;
    maxMicros = Math.max(maxMicros, micros);
    count(micros);
  }

  private void count(long micros) {
    if (counted != null || listedCount == MOST_LISTED) {
      histogram().recordValue(micros);
    } else {
      listed = Longs.ensureCapacity(listed, listedCount + 1, 7 + listedCount);
      listed[listedCount++] = micros;
    }
  }

  public void add(Timings other) {
    sumMicros += other.sumMicros;
    maxMicros = Math.max(maxMicros, other.maxMicros);
    if (other.counted != null) {
      histogram().add(other.counted);
    }
    for (int i = 0; i < other.listedCount; i++) {
      count(other.listed[i]);
    }
  }

  /** Adds what another process recorded, in microseconds. */
  public void add(Histogram samples, long sum, long max) {
    histogram().add(samples);
    sumMicros += sum;
    maxMicros = Math.max(maxMicros, max);
  }

  public long maxMicros() {
    return maxMicros;
  }

  public long count() {
    return counted == null ? listedCount : counted.getTotalCount();
  }

  public long sumMicros() {
    return sumMicros;
  }

  public double meanMs() {
    checkState(count() > 0, NO_SAMPLES);
    return sumMicros / 1e3 / count();
  }

  public double ms(Metric metric) {
    return metric.percentile().stream().map(this::percentileMs).findFirst().orElseGet(this::meanMs);
  }

  /** The percentile on a scale of 0 to 100. */
  public double percentileMs(double percentile) {
    checkState(count() > 0, NO_SAMPLES);
    return Math.min(histogram().getValueAtPercentile(percentile), maxMicros) / 1e3;
  }

  /** How many took longer, to the histogram's precision. */
  public long countOver(long micros) {
    return micros >= maxMicros ? 0 : count() - histogram().getCountBetweenValues(0, micros);
  }

  /** The live histogram, in microseconds. */
  public Histogram histogram() {
    if (counted == null) {
      counted = new Histogram(Math.max(2, maxMicros), 2);
      counted.setAutoResize(true);
      Arrays.stream(listed, 0, listedCount).forEach(counted::recordValue);
      listed = new long[0];
      listedCount = 0;
    }
    return counted;
  }

  /** The histogram as compressed text, from which the percentiles of several windows follow. */
  public String encoded() {
    ByteBuffer bytes = ByteBuffer.allocate(histogram().getNeededByteBufferCapacity());
    int length = histogram().encodeIntoCompressedByteBuffer(bytes);
    return BaseEncoding.base64().encode(bytes.array(), 0, length);
  }

  /** Adds the times of {@link #encoded}, whose sum is known only to the histogram's precision. */
  public void addEncoded(String text) {
    try {
      Histogram more =
          Histogram.decodeFromCompressedByteBuffer(
              ByteBuffer.wrap(BaseEncoding.base64().decode(text)), 0);
      add(more, Math.round(more.getMean() * more.getTotalCount()), more.getMaxValue());
    } catch (DataFormatException | RuntimeException e) {
      throw new IllegalArgumentException("a histogram cannot be read", e);
    }
  }
}
