package dev.headroom.db.url;

import dev.headroom.config.model.secret.Secret;
import org.jspecify.annotations.Nullable;

/** A user's name and password, either of which may be left to the driver. */
public record Account(@Nullable String user, @Nullable Secret password) {
  public static final Account NONE = new Account(null, null);

  /** Empty text, as in a variable that is set to nothing, counts as none. */
  public static Account of(@Nullable String user, @Nullable String password) {
    return new Account(
        user == null || user.isEmpty() ? null : user,
        password == null || password.isEmpty() ? null : Secret.of(password));
  }
}
