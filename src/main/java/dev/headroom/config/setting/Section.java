package dev.headroom.config.setting;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.config.yaml.Environment;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Overrides;
import dev.headroom.config.yaml.Problems;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One mapping of the workload file, read setting by setting. A bad value is noted and replaced by
 * its default or example so that reading goes on; no plan is handed out once one has been noted.
 */
public final class Section {
  private static final int MOST_IN_A_LIST = 10_000;
  private static final String EMPTY_LIST = "is an empty list; add to it, or remove it";

  /** What all sections of one file share. */
  private record Context(
      Environment environment,
      Problems problems,
      Map<String, String> effective,
      List<Section> sections) {}

  private final Context context;
  private final Node.Place place;
  private final Map<String, Node.Field> fields;
  private final Set<String> known = new LinkedHashSet<>();
  private final Set<String> rejected = new HashSet<>();
  private final boolean malformed;
  private String prefix;

  private Section(Context context, String path, Node.Place place, Node node) {
    this.context = context;
    this.prefix = path.isEmpty() ? "" : path + ".";
    this.place = place;
    this.fields = node instanceof Node.Fields section ? section.fields() : Map.of();
    this.malformed = node instanceof Node.Text || node instanceof Node.Items;
    if (malformed) {
      context.problems.add(
          place,
          (path.isEmpty() ? "the workload" : path) + " must be a section of `key: value` lines");
    }
    context.sections.add(this);
  }

  public static Section root(Node node, Environment environment, Problems problems) {
    return new Section(
        new Context(environment, problems, new LinkedHashMap<>(), new ArrayList<>()),
        "",
        node.place(),
        node);
  }

  public boolean has(Setting<?> setting) {
    return field(setting).isPresent();
  }

  /** Keeps it from being reported as unknown, where another problem stops it from being read. */
  public void allow(Setting<?> setting) {
    known.add(setting.key());
  }

  public Set<String> keys() {
    return fields.keySet();
  }

  /** Whether none of these was refused, so that a rule between them is worth checking. */
  public boolean valid(Setting<?>... settings) {
    return !malformed && Stream.of(settings).map(Setting::key).noneMatch(rejected::contains);
  }

  public <T> Optional<T> optional(Setting<T> setting) {
    Optional<T> value = unsaved(setting);
    value.ifPresent(present -> show(setting.key(), setting.type().printer().apply(present)));
    return value;
  }

  /** For a setting that a resumed run may change. */
  public <T> Optional<T> unsaved(Setting<T> setting) {
    requirePresence(setting, setting.sample());
    return field(setting).flatMap(field -> read(setting, field.value()));
  }

  /** For a setting that is required, or has a default. */
  public <T> T get(Setting<T> setting) {
    return get(setting, setting.type().parser().apply(setting.sample()));
  }

  /** With a default, or an example, that follows from other settings. */
  public <T> T get(Setting<T> setting, T fallback) {
    requirePresence(setting, setting.type().printer().apply(fallback));
    T value = optional(setting).orElse(fallback);
    show(setting.key(), setting.type().printer().apply(value));
    return value;
  }

  public <T> List<T> list(Setting<T> setting) {
    return items(setting).isEmpty() ? List.of() : oneOrMore(setting);
  }

  public <T> List<T> oneOrMore(Setting<T> setting) {
    return shown(setting, unlisted(setting));
  }

  private <T> List<T> shown(Setting<T> setting, List<T> values) {
    if (!values.isEmpty()) {
      show(
          setting.key(),
          values.stream().map(setting.type().printer()).collect(joining(", ", "[", "]")));
    }
    return values;
  }

  /** One value or a list, which is not saved since a resumed run may have another. */
  public <T> List<T> unlisted(Setting<T> setting) {
    return nodes(setting).stream().flatMap(item -> read(setting, item).stream()).toList();
  }

  /** One or more things, each of which is named by a word or spelled out in a section. */
  public <T> List<T> wordsOrSections(
      Setting<String> setting, Function<String, T> named, Function<Section, T> spelledOut) {
    List<T> things = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (Node item : nodes(setting)) {
      if (item instanceof Node.Fields) {
        things.add(spelledOut.apply(namedSection(setting, things.size(), item)));
      } else {
        read(setting, item)
            .ifPresent(
                name -> {
                  words.add(name);
                  things.add(named.apply(name));
                });
      }
    }
    shown(setting, words);
    if (things.isEmpty() && valid(setting)) {
      refuse(setting, EMPTY_LIST);
    }
    return things;
  }

  /** One text or a list, which is not saved, and in which no variable is expanded. */
  public <T> List<T> verbatim(Setting<?> setting, Function<Node.Text, T> parser) {
    return oneOrMoreNodes(setting).stream()
        .flatMap(node -> verbatim(setting, node, parser).stream())
        .toList();
  }

  /** The same, where a list would be a mistake. */
  public <T> Optional<T> oneVerbatim(Setting<?> setting, Function<Node.Text, T> parser) {
    requirePresence(setting, setting.sample());
    return field(setting).map(Node.Field::value).flatMap(node -> verbatim(setting, node, parser));
  }

  /**
   * Likewise, but an item may be a section too. SQL with a colon and a space only looks like one.
   */
  public <T> List<T> textsOrSections(
      Setting<?> setting, Function<Node.Text, T> text, Function<Section, Optional<T>> section) {
    List<T> things = new ArrayList<>();
    List<Node> nodes = oneOrMoreNodes(setting);
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      (node instanceof Node.Fields keys
                  && keys.fields().keySet().stream().noneMatch(key -> key.contains(" "))
              ? section.apply(
                  new Section(context, prefix + setting.key() + "." + index, node.place(), node))
              : verbatim(setting, node, text))
          .ifPresent(things::add);
    }
    return things;
  }

  private <T> Optional<T> verbatim(Setting<?> setting, Node node, Function<Node.Text, T> parser) {
    return read(setting, node, text -> parser.apply(new Node.Text(node.place(), text)));
  }

  private List<Node> oneOrMoreNodes(Setting<?> setting) {
    requirePresence(setting, setting.sample());
    List<Node> nodes = nodes(setting);
    if (has(setting) && nodes.isEmpty()) {
      refuse(setting, EMPTY_LIST);
    }
    return nodes;
  }

  /** Its text, to choose the type that it is read as. */
  public Optional<String> peek(Setting<?> setting) {
    return field(setting)
        .flatMap(field -> read(setting, field.value(), context.environment::expandForCommand));
  }

  /** A shell command. It is not saved, as it may hold a secret. */
  public Optional<String> command(Setting<?> setting) {
    requirePresence(setting, setting.sample());
    written(setting)
        .map(Node.Text::value)
        .map(context.environment::valuesIn)
        .ifPresent(context.problems::hide);
    return field(setting)
        .flatMap(field -> read(setting, field.value(), context.environment::checkCommand));
  }

  /** Saves a value that may be private: as the file has it, without what came from elsewhere. */
  public Secret conceal(Setting<?> setting, String value) {
    Node.Text written = written(setting).orElseThrow();
    List<Secret> variables = context.environment.valuesIn(written.value());
    context.problems.hide(variables);
    Secret secret =
        written.place().isOverride()
            ? Secret.withChecksum(value, Secret.MASK)
            : variables.isEmpty()
                ? Secret.harmless(value)
                : Secret.withChecksum(value, written.value());
    show(setting.key(), secret.toString());
    return secret;
  }

  /** The values of the environment that concealed settings and commands have read so far. */
  public List<Secret> secrets() {
    return context.problems.hidden();
  }

  public boolean readsEnvironment(Setting<?> setting) {
    return nodes(setting).stream()
        .anyMatch(
            node ->
                node instanceof Node.Text text
                    && !context.environment.valuesIn(text.value()).isEmpty());
  }

  private Optional<Node.Text> written(Setting<?> setting) {
    return field(setting)
        .map(Node.Field::value)
        .filter(Node.Text.class::isInstance)
        .map(Node.Text.class::cast);
  }

  public Section section(Setting<?> setting) {
    Node.Field field = field(setting).orElse(new Node.Field(place, new Node.Blank(place)));
    return new Section(context, prefix + setting.key(), field.place(), field.value());
  }

  /** Whether it is one value, where it could be a list. */
  public boolean isText(Setting<?> setting) {
    return field(setting).filter(field -> field.value() instanceof Node.Text).isPresent();
  }

  /** One section or a list, each of which goes by its position. */
  public List<Section> sections(Setting<?> setting) {
    List<Section> sections = new ArrayList<>();
    for (Node item : nodes(setting)) {
      sections.add(
          new Section(context, prefix + setting.key() + "." + sections.size(), item.place(), item));
    }
    if (sections.isEmpty()) {
      refuse(setting, EMPTY_LIST);
    }
    return sections;
  }

  /** A list of sections, each of which goes by its {@code name} where it has one. */
  public List<Section> namedSections(Setting<?> setting) {
    requirePresence(setting, setting.sample());
    List<Section> sections = new ArrayList<>();
    for (Node item : items(setting)) {
      sections.add(namedSection(setting, sections.size(), item));
    }
    return sections;
  }

  private Section namedSection(Setting<?> list, int position, Node item) {
    Section section =
        new Section(context, prefix + list.key() + "." + position, item.place(), item);
    Setting<String> name = list.named("name").as(ValueType.NAME);
    section
        .field(name)
        .flatMap(field -> section.read(name, field.value()))
        .ifPresent(text -> section.prefix = prefix + list.key() + "." + text + ".");
    return section;
  }

  /**
   * The same section under another name and with some values changed, each given by its path. It is
   * read in place of this one.
   */
  public Section changed(
      Setting<?> list, String name, Map<List<String>, String> values, Setting<?> source) {
    Node.Place where = field(source).map(Node.Field::place).orElse(place);
    Node node =
        Overrides.put(new Node.Fields(place, fields), List.of("name"), literal(where, name));
    for (Map.Entry<List<String>, String> value : values.entrySet()) {
      node = Overrides.put(node, value.getKey(), literal(where, value.getValue()));
    }
    known.addAll(fields.keySet());
    return new Section(context, list.key() + "." + name, place, node);
  }

  private static Node literal(Node.Place where, String text) {
    return new Node.Text(where, text.replace("${", "$${"));
  }

  public boolean isSection(Setting<?> setting) {
    return field(setting).filter(field -> field.value() instanceof Node.Fields).isPresent();
  }

  /** Of the whole file, so far. */
  public boolean hasProblems() {
    return context.problems.any();
  }

  /** Notes a problem; the message continues a sentence that starts with the setting's path. */
  public void refuse(Setting<?> setting, String message) {
    rejected.add(setting.key());
    context.problems.add(
        field(setting).map(Node.Field::place).orElse(place),
        prefix + setting.key() + " " + message);
  }

  /** Adds to the effective settings, which are saved with the result. */
  public void show(String key, String value) {
    context.effective.put(prefix + key, value);
  }

  /** Throws if any section has a problem or an unknown key, and else gives the settings. */
  public Map<String, String> finish() {
    for (Section section : context.sections) {
      section.fields.forEach(
          (key, field) -> {
            if (!section.known.contains(key)) {
              context.problems.add(
                  field.place(), section.prefix + key + " is not a setting" + section.hint(key));
            }
          });
    }
    context.problems.throwIfAny();
    return Collections.unmodifiableMap(context.effective);
  }

  private String hint(String key) {
    return context.sections.stream()
        .filter(other -> other.known.contains(key) && Spelling.nearest(key, known).isEmpty())
        .findFirst()
        .map(
            other ->
                " here; it belongs "
                    + (other.prefix.isEmpty() ? "at the top level" : "at " + other.prefix + key))
        .orElseGet(() -> Spelling.hint(key, known));
  }

  private void requirePresence(Setting<?> setting, String example) {
    if (setting.presence() != Setting.Presence.REQUIRED || has(setting)) {
      return;
    }
    rejected.add(setting.key());
    // A misspelling is reported as such, and once is enough.
    if (!malformed
        && keys().stream()
            .allMatch(other -> Spelling.nearest(other, List.of(setting.key())).isEmpty())) {
      refuse(setting, "is missing; add it, such as `" + setting.key() + ": " + example + "`");
    }
  }

  private Optional<Node.Field> field(Setting<?> setting) {
    known.add(setting.key());
    return Optional.ofNullable(fields.get(setting.key()));
  }

  private List<Node> items(Setting<?> setting) {
    Node value = field(setting).map(Node.Field::value).orElse(null);
    if (value instanceof Node.Items list && !list.items().isEmpty()) {
      return nodes(setting);
    }
    if (value != null) {
      refuse(setting, "must be a list of one or more, such as " + setting.sample());
    }
    return List.of();
  }

  private List<Node> nodes(Setting<?> setting) {
    Node value = field(setting).map(Node.Field::value).orElse(null);
    if (value instanceof Node.Items list && list.items().size() > MOST_IN_A_LIST) {
      refuse(setting, "has more than " + MOST_IN_A_LIST + " items; shorten it");
      // Reading them would take long, and leaving them out would make other settings look wrong.
      context.problems.throwIfAny();
    }
    return value instanceof Node.Items list ? list.items() : Stream.ofNullable(value).toList();
  }

  private <T> Optional<T> read(Setting<T> setting, Node node) {
    return read(setting, node, setting.type().parser().compose(context.environment::expand));
  }

  private <T> Optional<T> read(Setting<?> setting, Node node, Function<String, T> parser) {
    try {
      if (node instanceof Node.Text text) {
        return Optional.of(parser.apply(text.value()));
      }
      refuse(
          setting,
          (node instanceof Node.Blank
                  ? "has no value; give one or remove the line"
                  : "must be a single value")
              + ", and quote text that starts with punctuation");
    } catch (BadValueException e) {
      String written = node instanceof Node.Text text ? text.value() : "";
      refuse(
          setting,
          Secrets.mask(
              String.valueOf(e.getMessage()),
              context.environment.valuesIn(written).stream()
                  .filter(value -> !value.reveal().matches("\\d{1,4}"))));
    }
    return Optional.empty();
  }
}
