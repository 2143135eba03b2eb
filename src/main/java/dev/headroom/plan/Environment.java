package dev.headroom.plan;

import dev.headroom.jvm.Platform;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ${NAME}} and {@code ${NAME:-default}}. A doubled dollar sign before the brace
 * keeps it literal. Every value but SQL passes through here.
 *
 * @param windows whether commands are for cmd.exe
 */
record Environment(Map<String, String> variables, boolean windows) {
  private static final int LONGEST_VALUE = 10_000;
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{([A-Za-z_]\\w*)(?::-([^}]*))?}");

  /** As a shell, cmd.exe or PowerShell has them. */
  private static final Pattern OTHER_FORM =
      Pattern.compile("(?:\\$\\{?\\s*(?:env:)?|%)([A-Za-z_]\\w*+)(?:%|[^}]*})?");

  /** What Java makes of bytes that the locale has no letter for. */
  private static final String UNREADABLE = "\uFFFD";

  Environment(Map<String, String> variables) {
    this(variables, Platform.WINDOWS);
  }

  String expand(String text) {
    String expanded = substitute(text);
    Matcher other = OTHER_FORM.matcher(text);
    if (expanded.equals(text)
        && other.matches()
        && (variables.containsKey(other.group(1)) || text.startsWith("${"))) {
      throw new BadValueException(
          "would be taken as it stands; to read the environment, write ${NAME} or ${NAME:-default}");
    }
    return expanded;
  }

  /**
   * A command's variables must be set, but are left to the shell: pasted in, they would be code.
   */
  String checkCommand(String command) {
    if (windows && REFERENCE.matcher(command).results().anyMatch(match -> match.group(1) != null)) {
      throw new BadValueException("is run by cmd.exe, which does not expand ${NAME}; write %NAME%");
    }
    if (windows && command.strip().contains("\n")) {
      throw new BadValueException(
          "is run by cmd.exe, which takes only the first line; join them with &&, or name a script");
    }
    expandForCommand(command);
    return command.strip().replace("$${", "${");
  }

  String expandForCommand(String text) {
    Map<String, String> forCommands = new HashMap<>(variables);
    forCommands.put(Backend.NAME_VARIABLE, "");
    return new Environment(forCommands, windows).substitute(text);
  }

  private String substitute(String text) {
    String expanded =
        REFERENCE
            .matcher(bounded(text))
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        match.group(1) == null ? "${" : lookUp(match.group(1), match.group(2))));
    if (expanded.contains(UNREADABLE)) {
      throw new BadValueException(
          "has letters that were lost on the way in; use a UTF-8 locale, such as LC_ALL=C.UTF-8, or type them again");
    }
    return bounded(expanded);
  }

  private static String bounded(String text) {
    if (text.length() > LONGEST_VALUE) {
      throw new BadValueException("is longer than " + LONGEST_VALUE + " characters; shorten it");
    }
    return text;
  }

  private String lookUp(String name, @Nullable String fallback) {
    if (fallback != null && fallback.contains("${")) {
      throw new BadValueException(
          "has a ${...} inside the default of another; give a plain default");
    }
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
