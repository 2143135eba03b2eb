package dev.headroom.db.url;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.UrlSecrets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A backend's URL as its driver takes it.
 *
 * @param written the account that stood in front of the host, as psql and clouds have it
 * @param defaults what the engine's own client falls back on, in order. A default that names a user
 *     has the password of that user alone
 */
public record JdbcUrl(Secret url, Account written, List<Account> defaults) {
  public JdbcUrl(String url, Account written, List<Account> defaults) {
    this(UrlSecrets.url(url), written, defaults);
  }

  public static JdbcUrl of(String url) {
    return new JdbcUrl(url, Account.NONE, List.of());
  }

  public static boolean setsOption(Backend backend, String name) {
    return backend.url().reveal().matches("(?is).*[;?&]\\s*" + name + "\\s*=.*");
  }

  /** The account to log in with: the URL's own, then the given one, then the defaults. */
  public Account account(Account given) {
    Optional<String> userOption = option("user");
    Optional<String> user =
        Stream.concat(
                Stream.of(written, Account.of(userOption.orElse(null), null), given),
                defaults.stream())
            .map(Account::user)
            .filter(Objects::nonNull)
            .findFirst();
    Stream<Account> fallbacks =
        defaults.stream()
            .filter(any -> option("password").isEmpty())
            .filter(each -> each.user() == null || user.equals(Optional.of(each.user())));
    Optional<Secret> password =
        Stream.concat(Stream.of(given), fallbacks)
            .map(Account::password)
            .filter(Objects::nonNull)
            .findFirst();
    return new Account(
        userOption.isPresent() ? written.user() : user.orElse(null),
        written.password() != null ? written.password() : password.orElse(null));
  }

  private Optional<String> option(String name) {
    return Pattern.compile("(?i)[?&]" + name + "=([^&]*)")
        .matcher(url.reveal())
        .results()
        .map(match -> match.group(1))
        .findFirst();
  }
}
