package dev.headroom.config.schema;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.config.yaml.Environment;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Overrides;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Durations;
import dev.headroom.text.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One mapping of the workload file, read setting by setting. A bad value is noted and replaced by
 * its default or example so that reading goes on; no plan is handed out once one has been noted.
 */
public final class Section {
  private static final int MOST_IN_A_LIST = 10_000;

  public final WorkloadFile file;
  private final Node node;
  private final Set<String> known = new LinkedHashSet<>();
  private final Set<String> rejected = new HashSet<>();
  private final boolean malformed;
  private String prefix;

  Section(WorkloadFile file, String path, Node node) {
    this.file = file;
    this.prefix = path.isEmpty() ? "" : path + ".";
    this.node = node;
    this.malformed = node instanceof Node.Text || node instanceof Node.Items;
    if (malformed) {
      String name = path.isEmpty() ? "the workload" : path;
      file.problems.add(node.place(), name + " must be a section of `key: value` lines");
    }
    file.sections.add(this);
  }

  /** The setting's value as it is written. A key that nobody asks for is reported as unknown. */
  public @Nullable Node node(Setting<?> setting) {
    known.add(setting.key());
    return node.fields().get(setting.key());
  }

  public boolean has(Setting<?> setting) {
    return node(setting) != null;
  }

  public Set<String> keys() {
    return node.fields().keySet();
  }

  /** Whether none of the settings was refused, so that a rule between them is worth checking. */
  public boolean valid(Setting<?>... settings) {
    return !malformed && Stream.of(settings).map(Setting::key).noneMatch(rejected::contains);
  }

  /** For a setting that is required, or has a default. */
  public <T> T get(Setting<T> setting) {
    return get(setting, setting.type().parser().apply(setting.sample()));
  }

  /** With a default, or an example, that follows from other settings. */
  public <T> T get(Setting<T> setting, T fallback) {
    return shown(setting, unsaved(setting).orElse(fallback));
  }

  public <T> Optional<T> optional(Setting<T> setting) {
    return unsaved(setting).map(value -> shown(setting, value));
  }

  /** For a setting that a resumed run may change. */
  public <T> Optional<T> unsaved(Setting<T> setting) {
    return verbatim(setting, text -> parse(setting, text));
  }

  /** One text, which is not saved, and in which no variable is expanded. */
  public <T> Optional<T> verbatim(Setting<?> setting, Function<Node.Text, T> parser) {
    requirePresence(setting);
    return Optional.ofNullable(node(setting)).flatMap(value -> read(setting, value, parser));
  }

  public <T> List<T> list(Setting<T> setting) {
    return isList(setting) ? oneOrMore(setting) : List.of();
  }

  public <T> List<T> oneOrMore(Setting<T> setting) {
    return shownList(setting, unlisted(setting));
  }

  /** One value or a list, which is not saved since a resumed run may have another. */
  public <T> List<T> unlisted(Setting<T> setting) {
    return nodes(setting).stream()
        .flatMap(item -> read(setting, item, text -> parse(setting, text)).stream())
        .toList();
  }

  /** One item or a list of them, each read {@link #verbatim}. */
  public <T> List<T> texts(Setting<?> setting, Function<Node.Text, T> parser) {
    return items(setting).stream().flatMap(item -> read(setting, item, parser).stream()).toList();
  }

  /** One item or a list, each a text or a section. SQL with a colon and a space is no section. */
  public <T> List<T> textsOrSections(
      Setting<?> setting,
      boolean named,
      Function<Node.Text, T> text,
      Function<Section, Optional<T>> section) {
    List<T> things = new ArrayList<>();
    int position = 0;
    for (Node item : items(setting)) {
      boolean isSection =
          item instanceof Node.Fields
              && item.fields().keySet().stream().noneMatch(key -> key.contains(" "));
      (isSection ? section.apply(item(setting, position, item, named)) : read(setting, item, text))
          .ifPresent(things::add);
      position++;
    }
    return things;
  }

  public Section section(Setting<?> setting) {
    Node value = requireNonNullElse(node(setting), new Node.Blank(node.place()));
    return new Section(file, prefix + setting.key(), value);
  }

  /** One section or a list, each of which goes by its {@code name}, or else by its position. */
  public List<Section> sections(Setting<?> setting) {
    List<Section> sections = new ArrayList<>();
    items(setting).forEach(item -> sections.add(item(setting, sections.size(), item, true)));
    return sections;
  }

  /** A list of {@link #sections}, where one alone would be a mistake. */
  public List<Section> namedSections(Setting<?> setting) {
    return !has(setting) || isList(setting) ? sections(setting) : List.of();
  }

  private Section item(Setting<?> list, int position, Node value, boolean named) {
    Section item = new Section(file, prefix + list.key() + "." + position, value);
    if (named && value.fields().get("name") instanceof Node.Text text) {
      Setting<String> name = list.named("name").as(ValueType.NAME);
      item.read(name, text, written -> parse(name, written))
          .ifPresent(own -> item.prefix = prefix + list.key() + "." + own + ".");
    }
    return item;
  }

  /** A copy with some values changed, each given by its path. It is read in place of this one. */
  public Section changed(String path, Map<List<String>, String> values, Setting<?> source) {
    Node copy = node;
    for (Map.Entry<List<String>, String> value : values.entrySet()) {
      String literal = Environment.literal(value.getValue());
      copy = Overrides.put(copy, value.getKey(), new Node.Text(placeOf(source.key()), literal));
    }
    known.addAll(keys());
    Section changed = new Section(file, path, copy);
    changed.known.add(source.key());
    return changed;
  }

  /** Whether the whole file has a problem so far. */
  public boolean hasProblems() {
    return file.problems.any();
  }

  /** Notes a problem; the message continues a sentence that starts with the setting's path. */
  public void refuse(Setting<?> setting, String message) {
    known.add(setting.key());
    rejected.add(setting.key());
    file.problems.add(placeOf(setting.key()), prefix + setting.key() + " " + message);
  }

  /** Refuses those of the settings that are there. */
  public void forbid(String message, Setting<?>... settings) {
    Stream.of(settings).filter(this::has).forEach(setting -> refuse(setting, message));
  }

  /** Refuses a value that an earlier item of a list has taken. */
  public <T> void requireUnique(Setting<?> setting, T value, Set<T> taken, String item) {
    if (valid(setting) && !taken.add(value)) {
      refuse(setting, "is used by an earlier " + item + "; give each its own");
    }
  }

  public void requireAtLeast(Setting<?> setting, Duration value, Duration least, String otherwise) {
    if (valid(setting) && value.compareTo(least) < 0) {
      refuse(setting, otherwise + "; make it " + Durations.show(least) + " or more");
    }
  }

  /** Adds to the effective settings, which are saved with the result. */
  public void show(String key, String value) {
    file.effective.put(prefix + key, value);
  }

  private <T> T shown(Setting<T> setting, T value) {
    show(setting.key(), setting.type().printer().apply(value));
    return value;
  }

  public <T> List<T> shownList(Setting<T> setting, List<T> values) {
    if (!values.isEmpty()) {
      show(setting.key(), values.stream().map(setting.type().printer()).toList().toString());
    }
    return values;
  }

  void refuseUnknownKeys() {
    for (String key : Sets.difference(keys(), known)) {
      String hint =
          file.sections.stream()
              .filter(other -> other.known.contains(key) && Spelling.nearest(key, known).isEmpty())
              .map(other -> other.prefix.isEmpty() ? "the top level" : other.prefix + key)
              .map(home -> " here; it belongs at " + home)
              .findFirst()
              .orElseGet(() -> Spelling.hint(key, known));
      file.problems.add(placeOf(key), prefix + key + " is not a setting" + hint);
    }
  }

  private void requirePresence(Setting<?> setting) {
    if (setting.presence() == Setting.Presence.REQUIRED && !has(setting)) {
      String key = setting.key();
      rejected.add(key);
      // A misspelling is reported as such, and once is enough.
      if (!malformed
          && keys().stream().allMatch(it -> Spelling.nearest(it, Set.of(key)).isEmpty())) {
        refuse(setting, "is missing; add it, such as `" + key + ": " + setting.sample() + "`");
      }
    }
  }

  private Node.Place placeOf(String key) {
    return node.fields().getOrDefault(key, node).place();
  }

  private boolean isList(Setting<?> setting) {
    boolean isList = node(setting) instanceof Node.Items list && !list.items().isEmpty();
    if (!isList) {
      forbid("must be a list of one or more, such as " + setting.sample(), setting);
    }
    return isList;
  }

  private List<Node> items(Setting<?> setting) {
    requirePresence(setting);
    if (nodes(setting).isEmpty()) {
      forbid("is an empty list; add to it, or remove it", setting);
    }
    return nodes(setting);
  }

  private List<Node> nodes(Setting<?> setting) {
    Node value = node(setting);
    if (value != null && value.items().size() > MOST_IN_A_LIST) {
      refuse(setting, "has more than " + MOST_IN_A_LIST + " items; shorten it");
      // Reading them would take long, and leaving them out would make other settings look wrong.
      file.problems.throwIfAny();
    }
    return value == null ? List.of() : value.items();
  }

  /** Expands the text's variables, and reads it as the setting's type. */
  public <T> T parse(Setting<T> setting, Node.Text text) {
    return setting.type().parser().apply(file.environment.expand(text.value()));
  }

  private <T> Optional<T> read(Setting<?> setting, Node value, Function<Node.Text, T> parser) {
    if (!(value instanceof Node.Text text)) {
      String problem = value instanceof Node.Blank ? "has no value" : "must be a single value";
      refuse(setting, problem + "; give one, and quote text that starts with punctuation");
      return Optional.empty();
    }
    try {
      return Optional.of(parser.apply(text));
    } catch (BadValueException e) {
      Stream<Secret> secrets =
          file.environment.valuesIn(text.value()).stream()
              .filter(secret -> !secret.reveal().matches("\\d{1,4}"));
      refuse(setting, Secrets.mask(String.valueOf(e.getMessage()), secrets));
      return Optional.empty();
    }
  }
}
