package dev.headroom.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ${NAME}} and {@code ${NAME:-default}}. A doubled dollar sign before the brace
 * keeps it literal.
 */
record Environment(Map<String, String> variables) {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{([A-Za-z_]\\w*)(?::-([^}]*))?}");

  String expand(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null ? "${" : lookUp(match.group(1), match.group(2))));
  }

  /**
   * A command's variables must be set, but are left to the shell: pasted in, they would be code.
   */
  String checkCommand(String command) {
    expandForCommand(command);
    return command.replace("$${", "${");
  }

  String expandForCommand(String text) {
    Map<String, String> forCommands = new HashMap<>(variables);
    forCommands.put(Backend.NAME_VARIABLE, "");
    return new Environment(forCommands).expand(text);
  }

  private String lookUp(String name, @Nullable String fallback) {
    String value = variables.get(name);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      throw new BadValueException(
          "needs the environment variable "
              + name
              + ", which is not set; set it, or write ${"
              + name
              + ":-default}");
    }
    return value;
  }
}
