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

  static Sample read(String printed, FioJob pass) {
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
          || (pass instanceof FioJob.Timed timed && millis < 0.9 * timed.time().toMillis())) {
        throw new ProbeException(
            "fio stopped early, after %s ms, with error %s; check that the storage is healthy and has free space"
                .formatted(millis, job.get("error")));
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

  /** The whole latency, submission included. Older versions keep its bins under clat_ns. */
  private static Sample.Flow flow(JsonNode side, long blockBytes) {
    JsonNode latency = side.required("lat_ns");
    Map<Long, Long> bins = new HashMap<>();
    (latency.has("bins") ? latency.get("bins") : side.at("/clat_ns/bins"))
        .properties()
        .forEach(bin -> bins.put(Long.valueOf(bin.getKey()), bin.getValue().asLong()));
    long operations = side.required("total_ios").asLong();
    // fio's IOPS leave out what is in flight when the warm-up ends. Its bytes do not.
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
