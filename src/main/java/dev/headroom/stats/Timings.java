package dev.headroom.stats;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.BaseEncoding;
import dev.headroom.config.model.Metric;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * A distribution of times that can be added to another. The mean and the maximum are exact;
 * percentiles come from a histogram and are at most 1% high. Not thread-safe.
 */
public final class Timings {
  private static final String NO_SAMPLES = "no samples, and a time of zero would pass any limit";

  private final Histogram histogram = new Histogram(2);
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
    histogram.recordValue(micros);
    sumMicros += micros;
    maxMicros = Math.max(maxMicros, micros);
  }

  public void add(Timings other) {
    if (other.count() > 0) {
      add(other.histogram, other.sumMicros, other.maxMicros);
    }
  }

  /** Adds what another process recorded, in microseconds. */
  public void add(Histogram samples, long sum, long max) {
    histogram.add(samples);
    sumMicros += sum;
    maxMicros = Math.max(maxMicros, max);
  }

  public long maxMicros() {
    return maxMicros;
  }

  public long count() {
    return histogram.getTotalCount();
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
    return Math.min(histogram.getValueAtPercentile(percentile), maxMicros) / 1e3;
  }

  /** How many took longer, to the histogram's precision. */
  public long countOver(long micros) {
    return micros >= maxMicros ? 0 : count() - histogram.getCountBetweenValues(0, micros);
  }

  /** The live histogram, in microseconds, for writing to a log. */
  public Histogram histogram() {
    return histogram;
  }

  /** The histogram as compressed text, from which the percentiles of several windows follow. */
  public String encoded() {
    ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoCompressedByteBuffer(bytes);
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
