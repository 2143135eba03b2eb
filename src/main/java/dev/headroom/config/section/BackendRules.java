package dev.headroom.config.section;

import static dev.headroom.config.section.BackendSettings.INDEX_TABLESPACE;
import static dev.headroom.config.section.BackendSettings.ISOLATION;
import static dev.headroom.config.section.BackendSettings.REPLICAS;
import static dev.headroom.config.section.BackendSettings.SETUP;
import static dev.headroom.config.section.BackendSettings.TABLESPACE;
import static dev.headroom.config.section.BackendSettings.TIMEOUT;
import static dev.headroom.config.section.BackendSettings.URL;
import static dev.headroom.config.section.BackendSettings.VARY;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.config.model.Variant;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.model.custom.SetupScript;
import dev.headroom.config.schema.Section;
import dev.headroom.config.schema.Setting;
import dev.headroom.config.section.custom.CustomSettings;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.engine.Engines;
import dev.headroom.text.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** What must hold between a backend's settings, its engine, other backends and the workload. */
record BackendRules(WorkloadPlan workload, CutoffRule cutoff, boolean reload, boolean reset) {
  private static final int MOST_BACKENDS = 1_000;

  List<Backend> read(Section root, BackendSettings reader) {
    List<Backend> backends = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Section section : root.namedSections(PlanReader.BACKENDS)) {
      for (Variants.Expanded item : Variants.of(section)) {
        if (backends.size() == MOST_BACKENDS) {
          root.refuse(PlanReader.BACKENDS, "can be at most " + MOST_BACKENDS + "; split the study");
        }
        Backend backend = reader.read(item.section(), item.variant());
        item.section().requireUnique(BackendSettings.NAME, backend.name(), names, "backend");
        check(item.section(), backend, backends);
        backends.add(backend);
        if (root.hasProblems()) {
          break;
        }
      }
    }
    return List.copyOf(backends);
  }

  private void check(Section section, Backend backend, List<Backend> earlier) {
    BackendSettings.FIRST_WARMUP_LOAD.given(section).stream()
        .map(BackendSettings.FIRST_WARMUP_LOAD::key)
        .filter(load -> !section.has(BackendSettings.FIRST_WARMUP))
        .forEach(load -> section.refuse(load, "needs first-warmup as well, to say for how long"));
    String commands = backend.commands().before() + " " + backend.commands().after();
    for (Matcher read = Variant.VARIABLE.matcher(commands);
        read.find() && !section.hasProblems(); ) {
      if (!backend.environment().containsKey(read.group())) {
        section.refuse(
            VARY,
            "gives no " + read.group() + ", which a command reads; add its key, or correct that");
      }
    }
    if (!workload.sendsSql()) {
      section.forbid(
          "would not reach the pool of your code; set it there, and remove it here",
          BackendSettings.SESSION,
          ISOLATION,
          REPLICAS);
    }
    if (!section.has(BackendSettings.CAPACITY)) {
      section.forbid("needs capacity as well, such as `capacity: 960GB`", BackendSettings.DWPD);
    }
    // No run gets near Delivery's limit, which is longer than the usual time-out.
    Limit longest =
        cutoff.limits().stream()
            .filter(limit -> !limit.equals(CutoffSettings.DELIVERY) || cutoff.limits().size() == 1)
            .max(Comparator.comparingDouble(Limit::limitMs))
            .orElseThrow();
    if (section.valid(TIMEOUT) && backend.timeout().toNanos() / 1e6 <= longest.limitMs()) {
      section.refuse(
          TIMEOUT,
          "is %s, which would cut off responses that are within the limit; make it longer than the limit of %s"
              .formatted(Durations.show(backend.timeout()), longest.time()));
    }
    if (section.valid(URL)) {
      checkEngine(section, backend, Engines.of(backend));
      checkReplicas(section, backend);
      if (!reload && !section.hasProblems()) {
        List<Backend> alike =
            earlier.stream().filter(each -> haveSameTables(each, backend)).toList();
        requireSame(section, TABLESPACE, backend, alike, Backend::tablespaces);
        requireSame(section, SETUP, backend, alike, BackendRules::setupOf);
      }
    }
  }

  /** Empty for a backend that uses the workload's. */
  private static Optional<String> setupOf(Backend backend) {
    return Optional.ofNullable(backend.setup()).map(SetupScript::digest);
  }

  private static void requireSame(
      Section section,
      Setting<?> setting,
      Backend backend,
      List<Backend> alike,
      Function<Backend, Object> part) {
    alike.stream()
        .filter(other -> !part.apply(other).equals(part.apply(backend)))
        .findFirst()
        .ifPresent(
            other ->
                section.refuse(
                    setting,
                    "differs from that of %s, which has the same tables; give each its own schema or database, or set `reload: true`"
                        .formatted(other.name())));
  }

  private static void checkReplicas(Section section, Backend backend) {
    if (backend.replicas().stream()
        .anyMatch(replica -> !Engines.of(backend.on(replica)).equals(Engines.of(backend)))) {
      section.refuse(
          REPLICAS, "names another engine than `url` does; list only copies of that database");
    } else if (backend.replicas().size() > backend.connections()) {
      section.refuse(
          REPLICAS, "are more than the `connections`, so some would get no reads; raise that");
    }
  }

  /** A before command may put another server behind the same URL. */
  private static boolean haveSameTables(Backend first, Backend second) {
    return first.url().equals(second.url())
        && Objects.equals(first.login().user(), second.login().user())
        && second.commands().before() == null;
  }

  private void checkEngine(Section section, Backend backend, Dialect dialect) {
    dialect
        .driver()
        .filter(driver -> !driver.isPresent())
        .ifPresent(
            driver ->
                section.refuse(
                    URL,
                    "leads to %s, which Headroom reaches only through %s; add that to the dependencies of your project"
                        .formatted(dialect.title(), driver.artifact())));
    if (!dialect.sessions().offers(backend.isolation())) {
      section.refuse(
          ISOLATION, "cannot be snapshot on " + dialect.title() + "; use repeatable-read");
    }
    String absent = "is not available on " + dialect.title() + "; ";
    if (!backend.session().isEmpty() && dialect.sessions().setter().isEmpty()) {
      section.refuse(BackendSettings.SESSION, absent + "put its settings in the url");
    }
    if (reset && (dialect.copier().isEmpty() || backend.driver().source() != null)) {
      section.refuse(
          URL,
          "names a database that `reset` cannot copy (%s); use `reload: true`, or restore the data in `before`"
              .formatted(dialect.copier().isEmpty() ? dialect.title() : "a data source"));
    }
    if (workload instanceof TpccPlan tpcc
        && tpcc.sql() == TpccPlan.SqlStyle.PROCEDURES
        && dialect.tpccProcedures().isEmpty()) {
      section.refuse(
          URL,
          "names %s, for which Headroom has no stored procedures; set tpcc.sql to statements, or leave it out"
              .formatted(dialect.title()));
    }
    if (workload instanceof CustomPlan) {
      String remedy = "remove it, and name the tablespace in the setup's SQL";
      section.forbid("places only the tables of tpcc; " + remedy, TABLESPACE, INDEX_TABLESPACE);
      CustomSettings.review(section, SETUP, backend.setup(), Stream.of(backend));
      return;
    }
    section.forbid("is for a custom workload, as tpcc makes its own tables; remove it", SETUP);
    if (!dialect.hasTablespaces()) {
      section.forbid(absent + "place the whole database instead", TABLESPACE, INDEX_TABLESPACE);
    }
  }
}
