package dev.headroom.config.yaml;

import static dev.headroom.text.BadValueException.require;

import com.google.common.collect.Iterables;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.text.BadValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Applies {@code --set path=value} options to a parsed workload. */
public final class Overrides {
  private static final Pattern PATH = Pattern.compile("[a-z-]+(\\.[\\w*-]+)*");

  private Overrides() {}

  public static Node apply(Node root, List<String> assignments, Problems problems) {
    Node result = root;
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      // What is not a path may be a value, such as a URL with its password.
      boolean named = parts.length == 2 && !parts[0].isBlank() && !parts[0].contains("://");
      Node.Place place =
          Node.Place.ofOverride(named || PATH.matcher(parts[0]).matches() ? parts[0] : Secret.MASK);
      if (!named) {
        problems.add(place, "write it as path=value, such as ramp.to=2000");
        continue;
      }
      Node value = valueOf(parts[1], place, problems);
      String path = parts[0].replaceAll("\\[([^]]*)]", ".$1");
      try {
        result = put(result, List.of(path.split("\\.", -1)), value);
      } catch (BadValueException e) {
        problems.add(place, String.valueOf(e.getMessage()));
      }
    }
    return result;
  }

  /** Only lists and sections are YAML, so that a password or a URL needs no second quoting. */
  public static Node valueOf(String text, Node.Place place, Problems problems) {
    return text.matches("\\[.*]|\\{.*:.*}")
        ? YamlTree.parse(text, line -> place, problems)
        : new Node.Text(place, text);
  }

  public static Node put(Node node, List<String> path, Node value) {
    if (path.isEmpty()) {
      return value;
    }
    require(
        path.size() <= YamlTree.MAX_DEPTH,
        "this is nested more than "
            + YamlTree.MAX_DEPTH
            + " deep; name a setting, such as ramp.to");
    List<String> rest = path.subList(1, path.size());
    if (node instanceof Node.Items) {
      List<Node> items = new ArrayList<>(node.items());
      select(items, path.get(0)).forEach(at -> items.set(at, put(items.get(at), rest, value)));
      return new Node.Items(node.place(), items);
    }
    require(!(node instanceof Node.Text), path.get(0) + " is set inside a single value");
    Map<String, Node.Field> fields = new LinkedHashMap<>(node.fields());
    String key = Node.normalKey(path.get(0));
    Node.Field old = fields.get(key);
    Node inner = put(old == null ? new Node.Blank(value.place()) : old.value(), rest, value);
    fields.put(
        key, new Node.Field(old == null || rest.isEmpty() ? value.place() : old.place(), inner));
    return new Node.Fields(node.place(), fields);
  }

  /** The items that a name, a position counted from 0, or {@code *} stands for. */
  private static IntStream select(List<Node> items, String selector) {
    int named =
        Iterables.indexOf(
            items,
            item -> item.at("name") instanceof Node.Text name && name.value().equals(selector));
    String wanted = named < 0 ? selector : Integer.toString(named);
    int[] chosen =
        IntStream.range(0, items.size())
            .filter(at -> wanted.equals("*") || wanted.equals(Integer.toString(at)))
            .toArray();
    if (chosen.length == 0) {
      throw new BadValueException(
          "the list has no item "
              + selector
              + "; use a name, a position counted from 0, or * for all");
    }
    return IntStream.of(chosen);
  }
}
