package dev.headroom.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.headroom.config.model.Load;
import java.util.List;

/**
 * Something that a reader must know about a backend's result. Each kind is a record of its figures,
 * with a {@link JsonTypeName} as its code. Scripts rely on both, and never on the message. It is a
 * caution, unless it also implements {@link Grave} or {@link Note}.
 */
@JsonPropertyOrder({"code", "severity", "message"})
public interface Finding {
  enum Severity {
    NOTE,
    /** It weakens the answer. */
    CAUTION,
    /** The answer may be wrong, or not about the storage. */
    GRAVE
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  default String code() {
    return requireNonNull(getClass().getAnnotation(JsonTypeName.class)).value();
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  default Severity severity() {
    return Severity.CAUTION;
  }

  /** A clause that can follow the backend's name. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  String message();

  /** Without the figures that a reader is not shown, so that equal ones can be told once. */
  default Finding rounded() {
    return this;
  }

  interface Grave extends Finding {
    @Override
    default Severity severity() {
      return Severity.GRAVE;
    }
  }

  interface Note extends Finding {
    @Override
    default Severity severity() {
      return Severity.NOTE;
    }
  }

  /** Another finding, with where it applies. It is saved as that one, with one more field. */
  sealed interface Scoped extends Finding {
    @JsonUnwrapped
    @JsonIgnoreProperties({"code", "severity", "message"})
    Finding finding();

    @Override
    default String code() {
      return finding().code();
    }

    @Override
    default Severity severity() {
      return finding().severity();
    }
  }

  record InRepeat(int repeat, Finding finding) implements Scoped {
    @Override
    public String message() {
      return "in repeat " + repeat + ", " + finding.message();
    }
  }

  record AtSteps(List<Load> loads, Finding finding) implements Scoped {
    @Override
    public String message() {
      return "at " + Load.all(loads) + ", " + finding.message();
    }
  }
}
