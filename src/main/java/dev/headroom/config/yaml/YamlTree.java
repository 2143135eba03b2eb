package dev.headroom.config.yaml;

import dev.headroom.text.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Turns YAML into {@link Node}s that remember their lines. It works from the parser's events, so
 * that a file beyond the limits is refused before it is held.
 */
public final class YamlTree {
  static final int MAX_DEPTH = 20;
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_CHARACTERS = 10_000_000;
  private static final int LONGEST_KEY = 200;

  /** What an alias stands for, and how much that is. */
  private record Anchored(Node node, long values, long characters) {}

  private final Iterator<Event> events;
  private final YamlPitfalls pitfalls;
  private final IntFunction<Node.Place> placeOfLine;
  private final Problems problems;
  private final Map<Anchor, Anchored> anchors = new HashMap<>();
  private long values;
  private long characters;

  private YamlTree(String yaml, IntFunction<Node.Place> placeOfLine, Problems problems) {
    this.events = new Parse(LoadSettings.builder().build()).parseString(yaml).iterator();
    this.pitfalls = new YamlPitfalls(yaml);
    this.placeOfLine = placeOfLine;
    this.problems = problems;
  }

  /** Throws at once on a syntax error, since nothing after one can be trusted. */
  public static Node parse(String yaml, IntFunction<Node.Place> placeOfLine, Problems problems) {
    YamlTree tree = new YamlTree(yaml, placeOfLine, problems);
    try {
      return tree.document();
    } catch (MarkedYamlEngineException e) {
      throw tree.fatal(e.getProblemMark(), tree.pitfalls.explain(e));
    } catch (ReaderException e) {
      long line = yaml.codePoints().limit(e.getPosition()).filter(each -> each == '\n').count() + 1;
      throw new BadInputException(
          placeOfLine.apply((int) line).label() + ": there is a control character here; remove it");
    } catch (YamlEngineException | IllegalArgumentException e) {
      // The second is the parser's answer to an escape that names no character.
      throw tree.fatal(
          Optional.empty(), "this cannot be read as YAML; see that it is a workload file");
    }
  }

  private Node document() {
    Node root = new Node.Blank(placeOfLine.apply(1));
    while (events.hasNext()) {
      Event event = events.next();
      if (event instanceof DocumentStartEvent) {
        Node next = node(events.next(), "", 0);
        if (root instanceof Node.Blank) {
          root = next;
        } else if (!(next instanceof Node.Blank)) {
          throw fatal(
              event, "--- starts a second document, and a workload is one; remove the line");
        }
      }
    }
    return root;
  }

  /** The node that starts with the event, as the value of {@code key}. */
  private Node node(Event event, String key, int depth) {
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias());
      if (anchored == null) {
        throw fatal(
            event,
            "a value that starts with * refers to an anchor above it, and there is no such anchor; put the value in quotes");
      }
      count(event, anchored.values(), anchored.characters());
      return anchored.node();
    }
    if (depth > MAX_DEPTH) {
      throw fatal(event, "this is nested more than " + MAX_DEPTH + " deep; check its brackets");
    }
    refuse(event, pitfalls.in(event, key));
    long valuesBefore = values;
    long charactersBefore = characters;
    Node node = written(event, key, depth);
    Anchored anchored = new Anchored(node, values - valuesBefore, characters - charactersBefore);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor, anchored));
    return node;
  }

  private Node written(Event event, String key, int depth) {
    Node.Place place = place(event.getStartMark());
    if (event instanceof ScalarEvent scalar) {
      count(event, 1, scalar.getValue().length());
      return scalar.isPlain() && scalar.getValue().matches("|~|null|Null|NULL")
          ? new Node.Blank(place)
          : new Node.Text(place, scalar.getValue());
    }
    count(event, 1, 0);
    if (event instanceof MappingStartEvent mapping) {
      return new Node.Fields(place, fields(mapping, depth));
    }
    List<Node> items = new ArrayList<>();
    for (Event item = events.next(); !(item instanceof CollectionEndEvent); item = events.next()) {
      items.add(node(item, key, depth + 1));
    }
    return new Node.Items(place, items);
  }

  private Map<String, Node> fields(MappingStartEvent mapping, int depth) {
    Map<String, Node> fields = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    for (Event event = events.next();
        !(event instanceof CollectionEndEvent);
        event = events.next()) {
      String key = key(event, mapping);
      Node.Place place = place(event.getStartMark());
      Node value = node(events.next(), key, depth + 1);
      if (value instanceof Node.Fields || value instanceof Node.Items) {
        value = Node.of(value instanceof Node.Items ? value.items() : value.fields(), place);
      }
      Node first = fields.get(key);
      if (key.equals("<<")) {
        merged.addAll(value.items());
      } else if (first == null) {
        fields.put(key, value);
      } else {
        problems.add(place, key + " is already set at " + first.place().label() + "; remove one");
      }
    }
    for (Node source : merged) {
      source.fields().forEach(fields::putIfAbsent);
      if (!(source instanceof Node.Fields)) {
        problems.add(
            source.place(), "<< must be followed by an alias of a section, such as *first");
      }
    }
    return fields;
  }

  private String key(Event event, MappingStartEvent mapping) {
    if (!(event instanceof ScalarEvent scalar) || scalar.getValue().length() > LONGEST_KEY) {
      throw fatal(
          event,
          "a key must be a plain word; put a value that starts with a bracket in 'single quotes'");
    }
    refuse(event, pitfalls.inKey(scalar, mapping.isFlow()));
    // As in `- &first name: a`, where the anchor is the key's and not the section's.
    if (scalar.getAnchor().isPresent()) {
      throw fatal(
          event,
          "this anchor stands for one key alone; give it a line of its own, above the section");
    }
    return Node.normalKey(scalar.getValue());
  }

  private void refuse(Event at, Optional<String> pitfall) {
    if (pitfall.isPresent()) {
      throw fatal(at, pitfall.get());
    }
  }

  private void count(Event at, long moreValues, long moreCharacters) {
    values += moreValues;
    characters += moreCharacters;
    if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
      throw fatal(
          at,
          "by here the file stands for more than %s values or %s characters, its aliases included; shorten it"
              .formatted(MAX_VALUES, MAX_CHARACTERS));
    }
  }

  private BadInputException fatal(Event at, String message) {
    return fatal(at.getStartMark(), message);
  }

  private BadInputException fatal(Optional<Mark> mark, String message) {
    return new BadInputException(place(mark).label() + ": " + message);
  }

  private Node.Place place(Optional<Mark> mark) {
    return placeOfLine.apply(mark.map(Mark::getLine).orElse(0) + 1);
  }
}
