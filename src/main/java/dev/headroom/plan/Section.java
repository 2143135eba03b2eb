package dev.headroom.plan;

import static java.util.stream.Collectors.joining;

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
 * One mapping of the workload file, read key by key. A bad value is noted and replaced by a
 * stand-in so that reading goes on; no plan is handed out once anything has been noted.
 */
final class Section {
  private static final int MOST_IN_A_LIST = 10_000;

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

  static Section root(Node node, Environment environment, Problems problems) {
    return new Section(
        new Context(environment, problems, new LinkedHashMap<>(), new ArrayList<>()),
        "",
        node.place(),
        node);
  }

  boolean has(String key) {
    known.add(key);
    return fields.containsKey(key);
  }

  Set<String> keys() {
    return fields.keySet();
  }

  /** Whether none of these keys was refused, so that a rule between them is worth checking. */
  boolean sound(String... keys) {
    return !malformed && Collections.disjoint(rejected, List.of(keys));
  }

  <T> Optional<T> optional(String key, Kind<T> kind) {
    Optional<T> value = field(key).flatMap(field -> read(key, field.value(), kind));
    value.ifPresent(present -> show(key, kind.shower().apply(present)));
    return value;
  }

  <T> T get(String key, Kind<T> kind, T fallback) {
    T value = optional(key, kind).orElse(fallback);
    show(key, kind.shower().apply(value));
    return value;
  }

  /** A value that must be given; the example goes into the message and serves as the stand-in. */
  <T> T required(String key, Kind<T> kind, T example) {
    if (!has(key)) {
      missing(key, "such as `" + key + ": " + kind.shower().apply(example) + "`");
    }
    return get(key, kind, example);
  }

  <T> List<T> list(String key, Kind<T> kind) {
    return listed(
        key,
        kind,
        items(key, "[100, 1000, 5000]").stream()
            .flatMap(item -> read(key, item, kind).stream())
            .toList());
  }

  <T> List<T> oneOrMore(String key, Kind<T> kind) {
    return listed(key, kind, unlisted(key, kind));
  }

  private <T> List<T> listed(String key, Kind<T> kind, List<T> values) {
    if (!values.isEmpty()) {
      show(key, values.stream().map(kind.shower()).collect(joining(", ", "[", "]")));
    }
    return values;
  }

  /** One value or a list, which stays out of the settings since a run may go on with another. */
  <T> List<T> unlisted(String key, Kind<T> kind) {
    return nodes(key).stream().flatMap(item -> read(key, item, kind).stream()).toList();
  }

  /** One or more things, each of which is named by a word or spelt out in a section. */
  <T> List<T> wordsOrSections(
      String key, Kind<String> word, Function<String, T> named, Function<Section, T> speltOut) {
    List<T> things = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (Node item : nodes(key)) {
      if (item instanceof Node.Fields) {
        things.add(speltOut.apply(namedSection(key, things.size(), item)));
      } else {
        read(key, item, word)
            .ifPresent(
                name -> {
                  words.add(name);
                  things.add(named.apply(name));
                });
      }
    }
    listed(key, word, words);
    if (things.isEmpty() && sound(key)) {
      refuse(key, "is an empty list; add to it, or remove it");
    }
    return things;
  }

  /** A value that enters the settings as it was written. */
  <T> Optional<T> asWritten(String key, Function<String, T> parser) {
    return optional(key, new Kind<>(text -> Map.entry(text, parser.apply(text)), Map.Entry::getKey))
        .map(Map.Entry::getValue);
  }

  /** One text or a list, untouched by the environment and left out of the settings. */
  <T> List<T> verbatim(String key, Function<Node.Text, T> parser) {
    List<Node> nodes = nodes(key);
    if (has(key) && nodes.isEmpty()) {
      refuse(key, "is an empty list; add to it, or remove it");
    }
    return nodes.stream()
        .flatMap(
            node ->
                read(key, node, text -> parser.apply(new Node.Text(node.place(), text))).stream())
        .toList();
  }

  private List<Node> nodes(String key) {
    Node value = field(key).map(Node.Field::value).orElse(null);
    if (value instanceof Node.Items list && list.items().size() > MOST_IN_A_LIST) {
      refuse(key, "has more than " + MOST_IN_A_LIST + " items; shorten it");
      // Reading them would take long, and leaving them out would make other settings look wrong.
      context.problems.throwIfAny();
    }
    return value instanceof Node.Items list ? list.items() : Stream.ofNullable(value).toList();
  }

  /** A key's text, to choose the kind that it is read as. It does not enter the settings. */
  Optional<String> peek(String key) {
    return field(key)
        .flatMap(field -> read(key, field.value(), context.environment::expandForCommand));
  }

  /** A shell command. It is kept out of the settings, as it may hold a secret. */
  Optional<String> command(String key) {
    return field(key).flatMap(field -> read(key, field.value(), context.environment::checkCommand));
  }

  Section section(String key) {
    Node.Field field = field(key).orElse(new Node.Field(place, new Node.Blank(place)));
    return new Section(context, prefix + key, field.place(), field.value());
  }

  /** A list of sections, each of which goes by its {@code name} where it has one. */
  List<Section> namedSections(String key, String example) {
    if (!has(key)) {
      missing(key, "such as `" + key + ": " + example + "`");
    }
    List<Section> sections = new ArrayList<>();
    for (Node item : items(key, example)) {
      sections.add(namedSection(key, sections.size(), item));
    }
    return sections;
  }

  private Section namedSection(String key, int position, Node item) {
    Section section = new Section(context, prefix + key + "." + position, item.place(), item);
    section
        .field("name")
        .flatMap(field -> section.read("name", field.value(), Kind.NAME))
        .ifPresent(name -> section.prefix = prefix + key + "." + name + ".");
    return section;
  }

  /** Notes a problem; the message continues a sentence that starts with the key's path. */
  void refuse(String key, String message) {
    rejected.add(key);
    context.problems.add(
        field(key).map(Node.Field::place).orElse(place), prefix + key + " " + message);
  }

  void show(String key, String value) {
    context.effective.put(prefix + key, value);
  }

  /** Notes the keys that nothing asked for, in every section, and gives the effective settings. */
  Map<String, String> finish() {
    for (Section section : context.sections) {
      section.fields.forEach(
          (key, field) -> {
            if (!section.known.contains(key)) {
              context.problems.add(
                  field.place(), section.prefix + key + " is not a setting" + section.hint(key));
            }
          });
    }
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

  void missing(String key, String example) {
    rejected.add(key);
    // A misspelling is reported as such, and once is enough.
    boolean misspelt =
        fields.keySet().stream()
            .anyMatch(other -> Spelling.nearest(other, List.of(key)).isPresent());
    if (!malformed && !misspelt) {
      refuse(key, "is missing; add it, " + example);
    }
  }

  private Optional<Node.Field> field(String key) {
    known.add(key);
    return Optional.ofNullable(fields.get(key));
  }

  private List<Node> items(String key, String example) {
    Node value = field(key).map(Node.Field::value).orElse(null);
    if (value instanceof Node.Items list && !list.items().isEmpty()) {
      return nodes(key);
    }
    if (value != null) {
      refuse(key, "must be a list of one or more, such as " + example);
    }
    return List.of();
  }

  private <T> Optional<T> read(String key, Node node, Kind<T> kind) {
    return read(key, node, kind.parser().compose(context.environment::expand));
  }

  private <T> Optional<T> read(String key, Node node, Function<String, T> parser) {
    try {
      if (node instanceof Node.Text text) {
        return Optional.of(parser.apply(text.value()));
      }
      refuse(
          key,
          (node instanceof Node.Blank
                  ? "has no value; give one or remove the line"
                  : "must be a single value")
              + ", and quote text that starts with punctuation");
    } catch (BadValueException e) {
      refuse(key, String.valueOf(e.getMessage()));
    }
    return Optional.empty();
  }
}
