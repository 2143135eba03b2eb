package dev.headroom.store.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonProperty.Access;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Finding;
import dev.headroom.result.RunFinding;
import java.util.List;

/** A finding in JSON: its code, severity and message, and then the components of its record. */
final class FindingJson {
  @JsonPropertyOrder({"code", "severity", "message"})
  private interface Any {
    @JsonProperty(access = Access.READ_ONLY)
    String code();

    @JsonProperty(access = Access.READ_ONLY)
    Finding.Severity severity();

    @JsonProperty(access = Access.READ_ONLY)
    String message();
  }

  interface Scoped {
    @JsonUnwrapped
    @JsonIgnoreProperties({"code", "severity", "message"})
    Finding finding();
  }

  @JsonTypeInfo(
      use = JsonTypeInfo.Id.NAME,
      include = JsonTypeInfo.As.EXISTING_PROPERTY,
      property = "code",
      defaultImpl = CutoffFinding.Text.class)
  private interface OfCutoff {}

  @JsonTypeInfo(
      use = JsonTypeInfo.Id.NAME,
      include = JsonTypeInfo.As.EXISTING_PROPERTY,
      property = "code",
      defaultImpl = RunFinding.Text.class)
  private interface OfRun {}

  /** Under a code that this release lacks, the message is all that can be read. */
  private interface Unknown {
    @JsonProperty(access = Access.READ_WRITE)
    String message();
  }

  private FindingJson() {}

  static SimpleModule module() {
    SimpleModule module =
        new SimpleModule("findings")
            .setMixInAnnotation(Finding.class, Any.class)
            .setMixInAnnotation(Finding.Scoped.class, Scoped.class)
            .setMixInAnnotation(CutoffFinding.class, OfCutoff.class)
            .setMixInAnnotation(RunFinding.class, OfRun.class)
            .setMixInAnnotation(CutoffFinding.Text.class, Unknown.class)
            .setMixInAnnotation(RunFinding.Text.class, Unknown.class);
    for (Class<?> saved : List.of(CutoffFinding.class, RunFinding.class)) {
      for (Class<?> type : saved.getPermittedSubclasses()) {
        String code = requireNonNull(type.getAnnotation(Finding.Kind.class)).code();
        module.registerSubtypes(new NamedType(type, code));
      }
    }
    return module;
  }
}
