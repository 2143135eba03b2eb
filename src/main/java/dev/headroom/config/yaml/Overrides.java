package dev.headroom.config.yaml;

import static dev.headroom.config.yaml.YamlTree.MAX_DEPTH;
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
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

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
    String remedy = " deep; name a setting, such as ramp.to";
    require(path.size() <= MAX_DEPTH, "this is nested more than " + MAX_DEPTH + remedy);
    List<String> rest = path.subList(1, path.size());
    if (node instanceof Node.Items) {
      List<Node> items = new ArrayList<>(node.items());
      select(items, path.get(0)).forEach(at -> items.set(at, put(items.get(at), rest, value)));
      return new Node.Items(node.place(), items);
    }
    require(!(node instanceof Node.Text), path.get(0) + " is set inside a single value");
    Map<String, Node> fields = new LinkedHashMap<>(node.fields());
    String key = Node.normalKey(path.get(0));
    fields.put(key, put(fields.getOrDefault(key, new Node.Blank(value.place())), rest, value));
    return new Node.Fields(node.place(), fields);
  }

  /** The items that a name, a position counted from 0, or {@code *} stands for. */
  private static IntStream select(List<Node> items, String selector) {
    int named = Iterables.indexOf(items, item -> selector.equals(nameOf(item)));
    int at = named < 0 ? NumberUtils.toInt(selector, -1) : named;
    boolean all = selector.equals("*") && !items.isEmpty();
    require(
        all || (at >= 0 && at < items.size()),
        "the list has no item "
            + selector
            + "; use a name, a position counted from 0, or * for all");
    return at < 0 ? IntStream.range(0, items.size()) : IntStream.of(at);
  }

  private static @Nullable String nameOf(Node item) {
    return item.fields().get("name") instanceof Node.Text name ? name.value() : null;
  }
}
