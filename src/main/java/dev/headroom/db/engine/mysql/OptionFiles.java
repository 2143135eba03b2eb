package dev.headroom.db.engine.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.url.ClientFiles;
import dev.headroom.sql.Words;
import dev.headroom.text.BadValueException;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.text.translate.LookupTranslator;
import org.jspecify.annotations.Nullable;

/** Reads the client's groups of the option files, such as ~/.my.cnf. */
final class OptionFiles {
  private static final Set<String> GROUPS =
      Set.of("client", "client-server", "client-mariadb", "mysql", "mariadb-client");
  private static final Set<String> USED =
      Words.set(
          """
      host port socket user password database tls-version
      ssl ssl-ca ssl-capath ssl-cert ssl-crl ssl-crlpath ssl-key ssl-mode ssl-verify-server-cert""");
  private static final Pattern GROUP = Pattern.compile("\\[\\s*([^]]*?)\\s*].*");
  private static final Pattern INCLUDE = Pattern.compile("!include(dir)?\\s+(.+)");
  private static final Pattern OPTION =
      Pattern.compile(
          "(?:loose[-_])?([\\w-]++)\\s*+(?:=\\s*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|'((?:[^'\\\\]|\\\\.)*+)'|([^#]*?)))?\\s*+(?:#.*)?");

  private static final LookupTranslator ESCAPES =
      new LookupTranslator(
          Map.of(
              "\\\\", "\\", "\\'", "'", "\\\"", "\"", "\\s", " ", "\\t", "\t", "\\n", "\n", "\\r",
              "\r", "\\b", "\b"));

  /** The client's own limit, which also ends a file that includes itself. */
  private static final int DEEPEST = 10;

  private final Map<String, String> options = new HashMap<>();

  private OptionFiles() {}

  /** Names have hyphens. A later file wins, and an option without a value is "on". */
  static Map<String, String> read(Map<String, String> environment) {
    OptionFiles files = new OptionFiles();
    Stream.of(
            Optional.of(Path.of("/etc/my.cnf")),
            Optional.of(Path.of("/etc/mysql/my.cnf")),
            ClientFiles.under(environment, "MYSQL_HOME", "my.cnf"),
            ClientFiles.under(environment, "HOME", ".my.cnf"))
        .flatMap(Optional::stream)
        .forEach(file -> files.add(file, 0));
    return files.options;
  }

  private void add(Path file, int depth) {
    boolean wanted = false;
    boolean inGroup = false;
    int number = 0;
    for (String line : ClientFiles.lines(file)) {
      number++;
      Matcher group = GROUP.matcher(line);
      Matcher include = INCLUDE.matcher(line);
      Matcher option = OPTION.matcher(line);
      if (group.matches()) {
        inGroup = true;
        wanted = GROUPS.stream().anyMatch(group.group(1)::equalsIgnoreCase);
      } else if (include.matches() && depth < DEEPEST) {
        included(include).forEach(other -> add(other, depth + 1));
      } else if (wanted && option.matches()) {
        put(
            inFull(option.group(1).toLowerCase(Locale.ROOT).replace('_', '-')),
            ObjectUtils.firstNonNull(option.group(2), option.group(3), option.group(4)));
      } else if ((wanted || !inGroup || line.startsWith("[")) && !line.matches("([#;!].*)?")) {
        // The client stops here too, and the line may be the one that asks for TLS.
        throw new BadValueException(
            "cannot be completed, since %s:%s is not name=value under a group such as [client]; correct that line"
                .formatted(file, number));
      }
    }
  }

  /** MariaDB's client takes any start of a name that only one option has. */
  private static String inFull(String name) {
    List<String> meant = USED.stream().filter(used -> used.startsWith(name)).toList();
    return meant.size() == 1 ? meant.get(0) : name;
  }

  private void put(String name, @Nullable String value) {
    if (name.matches("(skip|disable)-.*")) {
      options.put(name.replaceFirst("\\w+-", ""), "off");
    } else if (value != null) {
      options.put(name, ESCAPES.translate(value));
    } else if (!name.equals("password")) {
      // A password without a value makes the client ask for one.
      options.put(name, "on");
    }
  }

  private static List<Path> included(Matcher include) {
    File named = new File(include.group(2));
    return include.group(1) == null
        ? List.of(named.toPath())
        : Stream.of(requireNonNullElse(named.listFiles(), new File[0]))
            .filter(file -> file.getName().endsWith(".cnf"))
            .map(File::toPath)
            .sorted()
            .toList();
  }
}
