package dev.headroom.config.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.config.model.secret.UrlSecrets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One database on one kind of storage.
 *
 * @param ownDriver whether the user brings the driver, whose jars are then in {@code drivers}
 * @param dataSource where a program hands over its own, in place of the URL
 * @param shared whether Headroom may change the database although others use it
 * @param session the server's settings for each of Headroom's connections
 * @param secrets the private values of the workload, which a server may repeat
 * @param tablespace where tables go; null for the server's default
 * @param indexTablespace where indexes go; null for the server's default
 * @param firstWarmup load to apply before the first step, for caches that are slow to fill
 * @param firstWarmupLoad null for that of the first step
 * @param commandTimeout for {@code before} and {@code after}; null for none
 * @param monitor an agent on the server's host, which tells how that host is faring
 * @param meter a command that prints the watts that are being drawn
 */
public record Backend(
    String name,
    Secret url,
    boolean ownDriver,
    List<String> drivers,
    @JsonIgnore @Nullable DataSource dataSource,
    @Nullable String user,
    @Nullable Secret password,
    List<Replica> replicas,
    boolean shared,
    int connections,
    Duration timeout,
    Isolation isolation,
    Map<String, Secret> session,
    List<Secret> secrets,
    @Nullable String tablespace,
    @Nullable String indexTablespace,
    Duration firstWarmup,
    @Nullable Double firstWarmupLoad,
    @Nullable String before,
    @Nullable String after,
    @Nullable Duration commandTimeout,
    @Nullable Address monitor,
    @Nullable String meter,
    Storage storage,
    Facts facts) {

  /** A copy of the database that takes reads. */
  public record Replica(Secret url, @Nullable String user, @Nullable Secret password) {}

  /** The {@code storage} section. */
  public record Storage(@Nullable ProbePlan probe, @Nullable SsdCache cache) {
    public static final Storage UNKNOWN = new Storage(null, null);
  }

  /**
   * What the report and the gates are told about it. It is saved in result.json as {@code given}.
   *
   * @param dwpd the drive writes per day that the storage is rated for
   */
  public record Facts(
      @Nullable String description,
      @Nullable Double watts,
      @Nullable Double price,
      @Nullable Long capacityBytes,
      @Nullable Double dwpd,
      @Nullable Integer expectUsers,
      @Nullable Double expectRate,
      @Nullable Variant variant) {
    /** On purpose. */
    public boolean varies(String setting) {
      return variant != null && variant.varies(setting);
    }

    public Optional<Load> expected() {
      return expectUsers == null && expectRate == null
          ? Optional.empty()
          : Optional.of(new Load(expectUsers, expectRate));
    }
  }

  /** The environment variable that tells a command whose it is. */
  public static final String NAME_VARIABLE = "HEADROOM_BACKEND";

  /** With an agent's part of the pool and its own jars, as it runs no code from a console. */
  public Backend forAgent(int ownConnections, List<String> ownDrivers) {
    return new Backend(
        name,
        url,
        ownDriver,
        ownDrivers,
        null,
        user,
        password,
        replicas,
        shared,
        ownConnections,
        timeout,
        isolation,
        session,
        secrets,
        tablespace,
        indexTablespace,
        firstWarmup,
        firstWarmupLoad,
        null,
        null,
        null,
        null,
        null,
        Storage.UNKNOWN,
        facts);
  }

  public Backend withPool(int ownConnections, Duration ownTimeout, Isolation ownIsolation) {
    return new Backend(
        name,
        url,
        ownDriver,
        drivers,
        dataSource,
        user,
        password,
        replicas,
        shared,
        ownConnections,
        ownTimeout,
        ownIsolation,
        session,
        secrets,
        tablespace,
        indexTablespace,
        firstWarmup,
        firstWarmupLoad,
        before,
        after,
        commandTimeout,
        monitor,
        meter,
        storage,
        facts);
  }

  /** The same backend, reached through one of its replicas. */
  public Backend on(Replica replica) {
    return new Backend(
        name,
        replica.url(),
        ownDriver,
        drivers,
        null,
        replica.user(),
        replica.password(),
        List.of(),
        shared,
        connections,
        timeout,
        isolation,
        session,
        secrets,
        tablespace,
        indexTablespace,
        firstWarmup,
        firstWarmupLoad,
        null,
        null,
        null,
        null,
        null,
        Storage.UNKNOWN,
        facts);
  }

  /** What its commands are told. */
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(Map.of(NAME_VARIABLE, name));
    Optional.ofNullable(facts.variant())
        .ifPresent(
            variant ->
                variant
                    .values()
                    .forEach((key, value) -> variables.put(Variant.variable(key), value)));
    return variables;
  }

  /** Its own name, or that of the backend which it is a variant of. */
  public boolean isCalled(String wanted) {
    Variant variant = facts.variant();
    return name.equals(wanted) || (variant != null && variant.of().equals(wanted));
  }

  /** Text from a driver, a server or a command, with this backend's secrets masked. */
  public String redact(String text) {
    return Secrets.mask(text, allSecrets());
  }

  public Stream<Secret> allSecrets() {
    Stream<Secret> ofLogins =
        Stream.concat(Stream.of(new Replica(url, user, password)), replicas.stream())
            .flatMap(
                login ->
                    Stream.concat(
                        Stream.ofNullable(login.password()), UrlSecrets.in(login.url().reveal())));
    return Stream.of(ofLogins, session.values().stream(), secrets.stream()).flatMap(each -> each);
  }

  @Override
  public String toString() {
    return name;
  }
}
