package dev.headroom.db.url;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.UrlSecrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    String userOption = option("user");
    List<Account> all = new ArrayList<>(List.of(written, Account.of(userOption, null), given));
    all.addAll(defaults);
    String user = firstOf(all.stream().map(Account::user));
    Stream<Account> fallbacks =
        defaults.stream()
            .filter(any -> option("password") == null)
            .filter(each -> each.user() == null || each.user().equals(user));
    Secret password =
        firstOf(Stream.concat(Stream.of(written, given), fallbacks).map(Account::password));
    return new Account(userOption == null ? user : written.user(), password);
  }

  private static <T> @Nullable T firstOf(Stream<@Nullable T> values) {
    return values.filter(Objects::nonNull).findFirst().orElse(null);
  }

  private @Nullable String option(String name) {
    Matcher option = Pattern.compile("(?i)[?&]" + name + "=([^&]*)").matcher(url.reveal());
    return option.find() ? option.group(1) : null;
  }
}
