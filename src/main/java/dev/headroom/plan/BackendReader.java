package dev.headroom.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code backends} list. */
final class BackendReader {
  private static final String EXAMPLE_URL = "jdbc:postgresql://localhost/bench";
  private static final int MOST_BACKENDS = 1_000;

  private static final Kind<Location> URL_OF_OWN_DRIVER =
      url(Location::of)
          .require(location -> location.url().startsWith("jdbc:"), "must start with jdbc:");

  private static final Kind<Double> AMOUNT =
      Kind.number(0, 1_000_000_000_000L)
          .require(amount -> amount > 0, "must be above 0; leave it out if it is not known")
          .refusing(
              "[1-9]\\d{0,2}\\.\\d{3}",
              "could be thousands or a fraction; write it without the point, or with two decimals");

  /**
   * Takes in {@code 1,224} and {@code 1224 W}, so that they are refused and not run as commands.
   */
  private static final Pattern MEANT_AS_WATTS =
      Pattern.compile("(?i)[-+\\d.,_\\s]*(k?w(atts?)?|k)?");

  private BackendReader() {}

  static List<Backend> read(
      Section root,
      WorkloadPlan workload,
      CutoffRule cutoff,
      int maxUsers,
      boolean reload,
      Path home) {
    List<Backend> backends = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Section section :
        root.namedSections("backends", "[{name: ssd, url: '" + EXAMPLE_URL + "'}]")) {
      if (backends.size() == MOST_BACKENDS) {
        root.refuse(
            "backends",
            "can be at most "
                + MOST_BACKENDS
                + "; split the study, and set its results side by side with `report`");
      }
      Backend backend = backend(section, maxUsers, home);
      if (section.has("first-warmup-users") && !section.has("first-warmup")) {
        section.refuse("first-warmup-users", "needs first-warmup as well, to say for how long");
      }
      if (section.has("dwpd") && !section.has("capacity")) {
        section.refuse("dwpd", "needs capacity as well, such as `capacity: 960GB`");
      }
      if (section.sound("name") && !names.add(backend.name())) {
        section.refuse("name", "is used by an earlier backend; give each its own");
      }
      if (section.sound("timeout") && backend.timeout().compareTo(cutoff.limit()) <= 0) {
        section.refuse(
            "timeout",
            "is "
                + Durations.show(backend.timeout())
                + ", which would cut off responses that are within the limit; make it longer than cutoff.limit");
      }
      if (section.sound("url")) {
        checkEngine(section, backend, workload);
        backends.stream()
            .filter(earlier -> !reload && wantSameTablesElsewhere(earlier, backend))
            .findFirst()
            .ifPresent(
                earlier ->
                    section.refuse(
                        "tablespace",
                        "differs from that of "
                            + earlier.name()
                            + ", which has the same tables; give each its own schema or database, or set `reload: true`"));
      }
      backends.add(backend);
    }
    return List.copyOf(backends);
  }

  private static Backend backend(Section section, int maxUsers, Path home) {
    String name = section.required("name", Kind.NAME, "ssd");
    boolean ownDriver = section.has("driver");
    Location location =
        section.required(
            "url", ownDriver ? URL_OF_OWN_DRIVER : builtInUrl(home), Location.of(EXAMPLE_URL));
    String tablespace = section.optional("tablespace", Kind.NAME).orElse(null);
    boolean metered =
        section.peek("watts").filter(MEANT_AS_WATTS.asMatchPredicate().negate()).isPresent();
    return new Backend(
        name,
        ownDriver ? Engine.OTHER : Engine.serving(location.url()).orElseThrow(),
        location.url(),
        section.oneOrMore("driver", Kind.jar(home)),
        credential(section, "user", Kind.TEXT, location.user()),
        credential(section, "password", Kind.SECRET, location.password()),
        section.get("connections", Kind.whole(1, 10_000), 50),
        section.get("timeout", Kind.UP_TO_A_DAY, Duration.ofSeconds(30)),
        section.get("isolation", Kind.choice(Isolation.class), Isolation.READ_COMMITTED),
        tablespace,
        section.optional("index-tablespace", Kind.NAME).orElse(tablespace),
        section.get("first-warmup", Kind.SECONDS, Duration.ZERO),
        section.optional("first-warmup-users", RampReader.users(maxUsers)).orElse(null),
        section.command("before").orElse(null),
        section.command("after").orElse(null),
        section.optional("monitor", Kind.ADDRESS).orElse(null),
        metered ? section.command("watts").orElse(null) : null,
        section.has("storage")
            ? StorageReader.read(section.section("storage"), home, section.has("monitor"))
            : Backend.Storage.UNKNOWN,
        new Backend.Facts(
            section.optional("description", Kind.TEXT).orElse(null),
            metered ? null : section.optional("watts", AMOUNT).orElse(null),
            section.optional("price", AMOUNT).orElse(null),
            section.optional("capacity", Kind.SIZE).orElse(null),
            section.optional("dwpd", AMOUNT).orElse(null),
            section.optional("expect-users", Kind.whole(1, Ramp.MAX_USERS)).orElse(null)));
  }

  private static Kind<Location> url(Function<String, Location> parser) {
    return new Kind<>(parser.compose(String::strip), location -> Secrets.maskUrl(location.url()));
  }

  private static Kind<Location> builtInUrl(Path home) {
    return url(text -> Location.parse(text, home))
        .require(
            location -> Engine.serving(location.url()).isPresent(),
            "must start with one of "
                + String.join(" ", Engine.urlPrefixes())
                + ", as in "
                + EXAMPLE_URL
                + "; for another engine, a custom workload takes a `driver` jar")
        .require(
            location -> !location.url().matches("jdbc:h2:mem:(;.*)?"),
            "must name its database, as in jdbc:h2:mem:bench, or each connection gets its own");
  }

  private static @Nullable String credential(
      Section section, String key, Kind<String> kind, @Nullable String inUrl) {
    return inUrl == null
        ? section.optional(key, kind).orElse(null)
        : section.get(
            key,
            kind.require(inUrl::equals, "differs from the one in the url; keep one of them"),
            inUrl);
  }

  // A command before its turn may put another server behind the same URL.
  private static boolean wantSameTablesElsewhere(Backend first, Backend second) {
    return first.url().equals(second.url())
        && Objects.equals(first.user(), second.user())
        && second.before() == null
        && !(Objects.equals(first.tablespace(), second.tablespace())
            && Objects.equals(first.indexTablespace(), second.indexTablespace()));
  }

  private static void checkEngine(Section section, Backend backend, WorkloadPlan workload) {
    Engine engine = backend.engine();
    if (!engine.has(backend.isolation())) {
      section.refuse(
          "isolation",
          "cannot be snapshot on " + engine.title() + "; its nearest level is repeatable-read");
    }
    if (workload instanceof TpccPlan && engine == Engine.OTHER) {
      section.refuse(
          "driver",
          "is for custom workloads, as tpcc has SQL only for the built-in engines; remove it");
    }
    if (workload instanceof TpccPlan tpcc
        && tpcc.sql() == TpccPlan.SqlStyle.PROCEDURES
        && !engine.hasProcedures()) {
      section.refuse(
          "url",
          "names "
              + engine.title()
              + ", which has no stored procedures; set tpcc.sql to statements, or leave it out");
    }
    if (workload instanceof CustomPlan || !engine.hasTablespaces()) {
      String why =
          workload instanceof CustomPlan
              ? "places only the tables of tpcc; remove it, and name the tablespace in the setup's SQL"
              : "is not available on "
                  + engine.title()
                  + "; remove it, and place the whole database instead";
      Stream.of("tablespace", "index-tablespace")
          .filter(section::has)
          .forEach(key -> section.refuse(key, why));
    }
  }
}
