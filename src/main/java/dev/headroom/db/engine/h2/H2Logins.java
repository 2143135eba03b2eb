package dev.headroom.db.engine.h2;

import dev.headroom.config.model.Backend;
import dev.headroom.db.dialect.Logins;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.db.url.JdbcUrl;
import dev.headroom.text.BadValueException;
import dev.headroom.text.FileNames;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reaches H2, inside this process or as a server. */
final class H2Logins implements Logins {
  private static final Pattern RELATIVE_FILE =
      Pattern.compile("(?s)jdbc:h2:(?:file:)?(\\.\\.?[/\\\\][^;]*)(.*)");

  /** A relative path starts at the workload's folder. */
  @Override
  public Optional<JdbcUrl> translateUrl(String text, Path home, Map<String, String> environment) {
    if (text.matches("jdbc:h2:mem:(;.*)?")) {
      throw new BadValueException(
          "must name its database, as in jdbc:h2:mem:bench, or each connection gets its own");
    }
    Matcher file = RELATIVE_FILE.matcher(text);
    if (!file.matches()) {
      return Optional.empty();
    }
    String path = FileNames.resolve(home, file.group(1)).toString();
    if (path.contains(";")) {
      throw new BadValueException(
          "leads to a folder with ; in its name, which H2 cannot take; give another path");
    }
    return Optional.of(JdbcUrl.of("jdbc:h2:" + path + file.group(2)));
  }

  @Override
  public Map<String, String> driverProperties(Backend backend) {
    // H2 runs DDL one statement at a time, and by default gives up waiting after two seconds.
    Map<String, String> properties =
        new HashMap<>(Map.of("LOCK_TIMEOUT", Long.toString(Duration.ofDays(1).toMillis())));
    if (isEmbedded(backend) && !backend.url().reveal().matches("(?i).*;AUTO_SERVER=.*")) {
      // H2's own exit hook would close the database under a run that is saving itself.
      properties.put("DB_CLOSE_ON_EXIT", "FALSE");
    }
    return properties;
  }

  @Override
  public boolean isEmbedded(Backend backend) {
    return !backend.url().reveal().matches("jdbc:h2:(tcp|ssl):.*");
  }

  @Override
  public boolean isExclusive(Backend backend) {
    return isEmbedded(backend) && !JdbcUrl.setsOption(backend, "AUTO_SERVER");
  }

  @Override
  public boolean createsOnConnect(Backend backend) {
    Properties properties = properties(backend);
    properties.setProperty("IFEXISTS", "TRUE");
    try {
      DriverManager.getConnection(backend.url().reveal(), properties).close();
      return false;
    } catch (SQLException e) {
      return isEmbedded(backend) && new H2Errors().classify(e) == ErrorKind.NO_DATABASE;
    }
  }
}
