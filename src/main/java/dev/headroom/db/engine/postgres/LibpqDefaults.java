package dev.headroom.db.engine.postgres;

import com.google.common.collect.Iterables;
import dev.headroom.db.url.Account;
import dev.headroom.db.url.ClientFiles;
import dev.headroom.sql.Words;
import dev.headroom.text.BadValueException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What psql takes for the settings that a URL leaves out: first a service's, then the
 * environment's. The driver itself reads .pgpass.
 *
 * @param settings by libpq's keywords, without the account
 */
record LibpqDefaults(Map<String, String> settings, List<Account> accounts) {
  /** Each keyword has a variable: PG and the keyword in capitals, without its underscores. */
  private static final Set<String> IN_ENVIRONMENT =
      Words.set(
          """
          host hostaddr port options target_session_attrs load_balance_hosts sslmode sslrootcert
          sslcert sslkey sslcertmode sslcrl sslcrldir sslnegotiation ssl_min_protocol_version
          channel_binding gssencmode krbsrvname require_auth requirepeer requiressl""");

  static LibpqDefaults read(@Nullable String namedService, Map<String, String> environment) {
    String service =
        namedService != null ? namedService : environment.getOrDefault("PGSERVICE", "");
    Map<String, String> settings =
        new TreeMap<>(service.isEmpty() ? Map.of() : service(service, environment));
    Account ofService = Account.of(settings.remove("user"), settings.remove("password"));
    for (String keyword : IN_ENVIRONMENT) {
      String variable = "PG" + keyword.replace("_", "").toUpperCase(Locale.ROOT);
      settings.putIfAbsent(keyword, environment.getOrDefault(variable, ""));
    }
    settings.putIfAbsent("dbname", environment.getOrDefault("PGDATABASE", ""));
    settings.values().removeIf(String::isEmpty);
    return new LibpqDefaults(
        settings,
        List.of(
            ofService,
            Account.of(environment.get("PGUSER"), null),
            Account.of(null, environment.get("PGPASSWORD"))));
  }

  /** A file that libpq uses without being told to, if it is there. */
  static Optional<String> usualFile(String name, Map<String, String> environment) {
    return ClientFiles.under(environment, "HOME", ".postgresql/" + name)
        .or(() -> ClientFiles.under(environment, "APPDATA", "postgresql/" + name))
        .filter(Files::exists)
        .map(Path::toString);
  }

  private static Map<String, String> service(String name, Map<String, String> environment) {
    Optional<Path> own =
        ClientFiles.under(environment, "PGSERVICEFILE", "")
            .or(() -> ClientFiles.under(environment, "HOME", ".pg_service.conf"))
            .or(() -> ClientFiles.under(environment, "APPDATA", "postgresql/.pg_service.conf"));
    Path system =
        ClientFiles.under(environment, "PGSYSCONFDIR", "pg_service.conf")
            .orElse(Path.of("/etc/postgresql-common/pg_service.conf"));
    List<Path> files = Stream.concat(own.stream(), Stream.of(system)).toList();
    for (Path file : files) {
      List<String> lines = ClientFiles.lines(file);
      int header = Iterables.indexOf(lines, line -> line.startsWith("[" + name + "]"));
      if (header >= 0) {
        return section(lines.subList(header + 1, lines.size()));
      }
    }
    throw new BadValueException(
        "needs the service %s, which is not in %s; set PGSERVICEFILE to its file, or unset PGSERVICE"
            .formatted(name, files));
  }

  private static Map<String, String> section(List<String> lines) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String line : lines.stream().takeWhile(each -> !each.startsWith("[")).toList()) {
      if (line.matches("\\w+=.*")) {
        String[] pair = line.split("=", 2);
        settings.putIfAbsent(pair[0], pair[1]);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw new BadValueException(
            "needs a service that has a line other than keyword=value; correct that line");
      }
    }
    return settings;
  }

  @Override
  public String toString() {
    return settings.keySet().toString();
  }
}
