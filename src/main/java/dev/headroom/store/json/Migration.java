package dev.headroom.store.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import dev.headroom.config.model.Limit;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives what an earlier release saved the fields that it lacks. */
final class Migration {
  /** Release 1.0 saved why a step was over only in these words, which cannot change. */
  private static final String FAILURES_IN_1_0 = " failed, mostly: ";

  private static final List<String> TIMEOUTS_IN_1_0 = List.of("timed out", "still unanswered");

  private static final String CHECKPOINT_SECONDS = "checkpointSeconds";
  private static final Pattern SERVER_TIME = Pattern.compile("(\\d{1,6})(s|min|h|d)");
  private static final Map<String, Long> SECONDS_IN =
      Map.of("s", 1L, "min", 60L, "h", 3_600L, "d", 86_400L);

  private Migration() {}

  /** Up to release 1.1, the time between checkpoints was saved only as this setting's text. */
  private static void addCheckpointSeconds(JsonNode run) {
    JsonNode timeout = run.at("/setup/settings/checkpoint_timeout");
    if (run.get("setup") instanceof ObjectNode setup && !setup.has(CHECKPOINT_SECONDS)) {
      Matcher time = SERVER_TIME.matcher(timeout.asText());
      if (time.matches()) {
        setup.put(
            CHECKPOINT_SECONDS,
            Long.parseLong(time.group(1)) * requireNonNull(SECONDS_IN.get(time.group(2))));
      }
    }
  }

  /** Upgrades a result, or an entry of its change log, apart from the cutoffs and the steps. */
  static void upgrade(ObjectNode saved) {
    saved
        .path("backends")
        .forEach(backend -> backend.path("runs").forEach(Migration::addCheckpointSeconds));
    addCheckpointSeconds(saved.path("run"));
    if (!saved.has("limits") && saved.get("criterion") instanceof ObjectNode only) {
      ArrayNode types = only.putArray("transactions");
      Stream.of(only.path("transaction"))
          .filter(name -> !name.asText().equals(Limit.ALL))
          .forEach(types::add);
      saved.putArray("limits").add(only);
    }
  }

  /** Release 1.0 ran only users, gave the bracket as the interval, and had notes for findings. */
  static ObjectNode cutoff(ObjectNode cutoff) {
    if (!cutoff.has("by")) {
      cutoff.put("by", "users");
    }
    if (!cutoff.has("findings")) {
      cutoff
          .putObject("bracket")
          .<ObjectNode>set("low", cutoff.get("low"))
          .set("high", cutoff.get("high"));
      ArrayNode findings = cutoff.putArray("findings");
      cutoff
          .path("notes")
          .forEach(note -> findings.addObject().put("code", "search-note").set("message", note));
    }
    return cutoff;
  }

  /** Release 1.0 had one limit, and kept the causes of failures only as words. */
  static ObjectNode step(ObjectNode step) {
    if (step.path("verdict").asText().equals("over") && !step.has("overBy")) {
      String[] reason = step.path("reason").asText().split(FAILURES_IN_1_0, 2);
      step.put(
          "overBy",
          reason.length == 1
              ? "response"
              : TIMEOUTS_IN_1_0.stream().anyMatch(reason[1]::startsWith) ? "timeouts" : "errors");
    }
    if (!step.hasNonNull("limits")) {
      ObjectNode only = step.putArray("limits").addObject();
      only.set("ms", step.get("judgedMs"));
      only.set("interval", step.path("intervals").get("judgedMs"));
      only.set("verdict", step.get("verdict"));
    }
    for (JsonNode type : step.path("transactions")) {
      if (type instanceof ObjectNode fields
          && !fields.hasNonNull("error")
          && type.path("failed").asLong() + type.path("unfinished").asLong() > 0) {
        fields
            .putObject("error")
            .put("message", Iterators.getNext(step.path("errors").fieldNames(), ""))
            .put("cause", step.path("overBy").asText().equals("timeouts") ? "load" : "unknown")
            .put("remedy", "");
      }
    }
    return step;
  }
}
