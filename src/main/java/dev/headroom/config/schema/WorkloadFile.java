package dev.headroom.config.schema;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.yaml.Environment;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What all sections of a workload share while it is read. */
public final class WorkloadFile {
  /** The folder in which relative paths start. */
  public final Path home;

  public final Environment environment;
  public final Problems problems = new Problems();

  final Map<String, String> effective = new LinkedHashMap<>();
  final List<Section> sections = new ArrayList<>();

  public WorkloadFile(Path home, Map<String, String> environment) {
    this.home = home;
    this.environment = new Environment(environment);
  }

  public Section root(Node tree) {
    return new Section(this, "", tree);
  }

  /** Throws if any section has a problem or an unknown key, and else gives the settings. */
  public Map<String, String> finish() {
    sections.forEach(Section::refuseUnknownKeys);
    problems.throwIfAny();
    return Collections.unmodifiableMap(effective);
  }

  /** Saves a value that may be private: as the file has it, without what came from elsewhere. */
  public Secret conceal(Section section, Setting<?> setting, String value) {
    Node.Text written = (Node.Text) requireNonNull(section.node(setting));
    Secret secret = Secret.harmless(value);
    if (hideVariables(written) || written.place().isOverride()) {
      secret =
          Secret.withChecksum(value, written.place().isOverride() ? Secret.MASK : written.value());
    }
    section.show(setting.key(), secret.toString());
    return secret;
  }

  /** A shell command. It is not saved, as it may hold a secret. */
  public String command(Node.Text written) {
    hideVariables(written);
    return environment.checkCommand(written.value());
  }

  /** Tells whether the text reads any. */
  private boolean hideVariables(Node.Text written) {
    List<Secret> variables = environment.valuesIn(written.value());
    problems.secrets.addAll(variables);
    return !variables.isEmpty();
  }
}
