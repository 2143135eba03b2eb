package dev.headroom.config.yaml;

import static dev.headroom.text.BadValueException.require;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Variant;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.text.BadValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ${NAME}} and {@code ${NAME:-default}}. A doubled dollar sign before the brace
 * keeps it literal. Every value but SQL passes through here.
 *
 * @param windows whether commands are for cmd.exe
 */
public record Environment(Map<String, String> variables, boolean windows) {
  private static final int LONGEST_VALUE = 10_000;

  private static final Pattern REFERENCE = Pattern.compile("(?s)([A-Za-z_]\\w*)(?::-(.*))?");

  /** A variable as a shell, cmd.exe or PowerShell has it. */
  private static final Pattern OTHER_FORM =
      Pattern.compile("(?:\\$\\{?\\s*(?:env:)?|%)([A-Za-z_]\\w*+)(?:%|[^}]*})?");

  private static final Pattern ANY_REFERENCE =
      Pattern.compile("(?:(?<!\\$)\\$\\{?|%)([A-Za-z_]\\w*)");

  /** What Java makes of bytes that the locale has no letter for. */
  private static final String UNREADABLE = "\uFFFD";

  public Environment(Map<String, String> variables) {
    this(variables, SystemUtils.IS_OS_WINDOWS);
  }

  /** Keeps the environment out of a value. */
  public static String literal(String text) {
    return text.replace("${", "$${");
  }

  public String expand(String text) {
    String expanded = substitute(text);
    Matcher other = OTHER_FORM.matcher(text);
    if (expanded.equals(text)
        && other.matches()
        && (variables.containsKey(other.group(1)) || text.startsWith("${"))) {
      throw new BadValueException(
          "is not read as a variable in this form; to read the environment, write ${NAME} or ${NAME:-default}");
    }
    return expanded;
  }

  /** The values of the variables that a text or a command names, each printing as its name. */
  public List<Secret> valuesIn(String text) {
    return ANY_REFERENCE
        .matcher(text)
        .results()
        .map(reference -> reference.group(1))
        .filter(name -> !variables.getOrDefault(name, "").isEmpty())
        .map(name -> Secret.shownAs(variables.getOrDefault(name, ""), "${" + name + "}"))
        .toList();
  }

  /** The variables must be set, but are left to the shell: pasted in, they would be code. */
  public String checkCommand(String command) {
    boolean hasBraces = command.matches("(?s).*(?<!\\$)\\$\\{[A-Za-z_]\\w*+(:-.*)?}.*");
    require(!windows || !hasBraces, "is run by cmd.exe, which reads no ${NAME}; write %NAME%");
    require(
        !windows || !command.strip().contains("\n"),
        "is run by cmd.exe, which takes only the first line; join them with &&, or name a script");
    expandForCommand(command);
    return command.strip().replace("$${", "${");
  }

  public String expandForCommand(String text) {
    Map<String, String> forCommands = new HashMap<>(variables);
    forCommands.put(Backend.NAME_VARIABLE, "");
    Variant.VARIABLE.matcher(text).results().forEach(found -> forCommands.put(found.group(), ""));
    return new Environment(forCommands, windows).substitute(text);
  }

  private String substitute(String text) {
    String expanded =
        new StringSubstitutor(this::lookUp)
            .setValueDelimiterMatcher(null)
            .setDisableSubstitutionInValues(true)
            .replace(bounded(text));
    require(
        !expanded.contains(UNREADABLE),
        "has letters that Java could not read; use a UTF-8 locale, such as LC_ALL=C.UTF-8, or type them again");
    return bounded(expanded);
  }

  private static String bounded(String text) {
    require(
        text.length() <= LONGEST_VALUE,
        "is longer than " + LONGEST_VALUE + " characters; shorten it");
    return text;
  }

  /** Null for what is no reference. The library's default would not apply to an empty variable. */
  private @Nullable String lookUp(String key) {
    Matcher reference = REFERENCE.matcher(key);
    if (!reference.matches()) {
      return null;
    }
    String name = reference.group(1);
    String fallback = reference.group(2);
    require(
        fallback == null || !fallback.contains("${"),
        "has a ${...} inside the default of another; give a plain default");
    String value = variables.get(name);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      throw new BadValueException(
          "needs the environment variable %s, which is not set; set it, or write ${%s:-default}"
              .formatted(name, name));
    }
    return value;
  }
}
