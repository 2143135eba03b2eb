package dev.headroom.db.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.headroom.db.JdbcUrl;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.newsclub.net.unix.AFUNIXSocketFactory;

/** Reads a URL as psql does. */
final class PostgresUrls {
  private static final Map<String, String> SCHEMES =
      Map.of("postgres", "postgresql", "postgresql", "postgresql");
  private static final Map<String, String> OPTIONS =
      new HashMap<>(
          Map.of(
              "application_name",
              "ApplicationName",
              "channel_binding",
              "channelBinding",
              "connect_timeout",
              "connectTimeout"));

  static {
    Stream.of(
            "user",
            "password",
            "options",
            "sslmode",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "sslpassword")
        .forEach(name -> OPTIONS.put(name, name));
  }

  private static final Pattern URL =
      Pattern.compile(
          "(?s)(postgres(?:ql)?://(?:[^/?]*@)?)([^/?:,]*)(?::(\\d+))?(/[^?]*)?(?:\\?(.*))?");

  private PostgresUrls() {}

  /** The host and the port may be options, and a host that is a folder holds a Unix socket. */
  static Optional<JdbcUrl> translate(String text) {
    Matcher parts = URL.matcher(text);
    if (!parts.matches()) {
      return JdbcUrl.translate(text, SCHEMES, OPTIONS);
    }
    List<String> options =
        new ArrayList<>(
            Splitter.on('&')
                .omitEmptyStrings()
                .splitToList(requireNonNullElse(parts.group(5), "")));
    String host = take(options, "host=").orElse(parts.group(2));
    Optional<String> port = take(options, "port=").or(() -> Optional.ofNullable(parts.group(3)));
    boolean socket = host.matches("(?is)(/|%2F).*");
    String rest =
        parts.group(1)
            + (socket ? "localhost" : host)
            + port.map(number -> ":" + number).orElse("")
            + requireNonNullElse(parts.group(4), "")
            + (options.isEmpty() ? "" : "?" + String.join("&", options));
    return JdbcUrl.translate(rest, SCHEMES, OPTIONS)
        .map(
            url ->
                socket
                    ? throughSocket(url, JdbcUrl.decode(host) + "/.s.PGSQL." + port.orElse("5432"))
                    : url);
  }

  /**
   * As for psql, TLS does not apply there. Of two values of an option, the driver takes the last.
   */
  private static JdbcUrl throughSocket(JdbcUrl url, String file) {
    return new JdbcUrl(
        "%s%ssslmode=disable&socketFactory=%s&socketFactoryArg=%s"
            .formatted(
                url.url(),
                url.url().contains("?") ? "&" : "?",
                AFUNIXSocketFactory.FactoryArg.class.getName(),
                URLEncoder.encode(file, UTF_8).replace("%2F", "/")),
        url.user(),
        url.password());
  }

  private static Optional<String> take(List<String> options, String prefix) {
    Optional<String> option = options.stream().filter(each -> each.startsWith(prefix)).findFirst();
    option.ifPresent(options::remove);
    return option.map(each -> each.substring(prefix.length()));
  }
}
