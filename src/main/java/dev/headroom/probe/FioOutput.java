package dev.headroom.probe;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;

/** Reads fio's JSON. */
final class FioOutput {
  private static final double WHOLE_CORE_PERCENT = 90;

  private FioOutput() {}

  static Sample read(String printed, Pass pass) {
    try {
      // Warnings can come before it.
      JsonNode job =
          new ObjectMapper()
              .readTree(printed.substring(Math.max(0, printed.indexOf("{"))))
              .requiredAt("/jobs/0");
      long millis =
          Math.max(
              job.requiredAt("/read/runtime").asLong(), job.requiredAt("/write/runtime").asLong());
      if (job.required("error").asInt() != 0
          || (pass instanceof Pass.Timed timed && millis < 0.9 * timed.time().toMillis())) {
        throw new ProbeException(
            "fio stopped early, after "
                + millis
                + " ms, with error "
                + job.get("error")
                + "; see that the storage is sound and has room");
      }
      return new Sample(
          flow(job.required("read"), pass.blockBytes()),
          flow(job.required("write"), pass.blockBytes()),
          job.path("usr_cpu").asDouble() + job.path("sys_cpu").asDouble() > WHOLE_CORE_PERCENT);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new ProbeException(
          "fio did not print the figures that were asked for; install a current version");
    }
  }

  /**
   * The whole latency, submission included. Older versions file its bins under that of completion.
   */
  private static Sample.Flow flow(JsonNode side, long blockBytes) {
    JsonNode latency = side.required("lat_ns");
    Map<Long, Long> bins = new HashMap<>();
    (latency.has("bins") ? latency.get("bins") : side.at("/clat_ns/bins"))
        .properties()
        .forEach(bin -> bins.put(Long.valueOf(bin.getKey()), bin.getValue().asLong()));
    long operations = side.required("total_ios").asLong();
    // fio's own IOPS leave out the queue that is in flight when the warm-up ends, and its bytes do
    // not.
    double bytesPerSecond = side.required("bw_bytes").asDouble();
    return new Sample.Flow(
        operations,
        side.required("io_bytes").asLong(),
        bytesPerSecond / blockBytes,
        bytesPerSecond,
        operations * latency.required("mean").asDouble(),
        bins);
  }
}
