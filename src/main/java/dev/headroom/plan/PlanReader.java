package dev.headroom.plan;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a workload file into a {@link Plan}, or lists everything that is wrong with it. */
public final class PlanReader {

  private static final int MOST_MEGABYTES = 2;

  private PlanReader() {}

  /** Reads the file, with {@code path=value} overrides, or throws {@link BadPlanException}. */
  public static Plan read(Path file, List<String> overrides, Map<String, String> environment) {
    return read(file, textOf(file), overrides, environment);
  }

  static Plan read(
      Path file, String text, List<String> overrides, Map<String, String> environment) {
    Problems problems = new Problems();
    Node tree = YamlTree.parse(text, line -> new Node.Place(file + ":" + line, line), problems);
    Environment variables = new Environment(environment);
    Section root = Section.root(Overrides.apply(tree, overrides, problems), variables, problems);

    String name =
        root.get(
            "name",
            Kind.NAME,
            String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""));
    Plan.About about =
        new Plan.About(
            root.optional("description", Kind.TEXT).orElse(null),
            root.get("currency", Kind.NAME, "$"),
            root.get("kwh-price", Kind.number(0, 1_000_000), 0.10),
            root.optional("target-users", Kind.whole(1, Ramp.MAX_USERS)).orElse(null));
    long seed = root.get("seed", Kind.wholeLong(Long.MIN_VALUE, Long.MAX_VALUE), 42L);
    int repeats = root.get("repeats", Kind.whole(1, 100), 1);
    boolean reload = root.get("reload", Kind.BOOLEAN, false);
    Path directory = requireNonNull(file.toAbsolutePath().getParent());
    Section section = workloadSection(root);
    WorkloadPlan workload =
        root.has("custom")
            ? new CustomReader(directory, variables).read(section)
            : TpccReader.read(section);
    int maxUsers = section.sound("warehouses") ? workload.maxUsers() : Ramp.MAX_USERS;
    Ramp ramp = RampReader.read(root.section("ramp"), maxUsers);
    CutoffRule cutoff = cutoff(root.section("cutoff"), workload);
    List<Backend> backends =
        BackendReader.read(root, workload, cutoff, maxUsers, reload, directory);
    if (workload instanceof CustomPlan custom) {
      backends.stream()
          .map(backend -> backend.engine().syntax())
          .distinct()
          .forEach(syntax -> new SqlReview(syntax, problems).review(custom));
      if (reload && !section.has("setup")) {
        root.refuse("reload", "has nothing to load; add custom.setup, or remove it");
      }
    }
    List<Address> agents =
        root.unlisted("agents", Kind.ADDRESSES).stream().flatMap(List::stream).toList();
    Path key = root.unlisted("key", Kind.path(directory)).stream().findFirst().orElse(null);

    Map<String, String> settings = root.finish();
    problems.throwIfAny();
    return new Plan(
        name, about, seed, repeats, reload, directory, workload, ramp, cutoff, backends, agents,
        key, settings);
  }

  private static String textOf(Path file) {
    try {
      return TextFile.contents(
          file,
          MOST_MEGABYTES,
          "move long SQL into .sql files",
          "`headroom init` writes a starter workload");
    } catch (BadValueException e) {
      throw new BadPlanException(file + " " + e.getMessage());
    }
  }

  private static Section workloadSection(Section root) {
    if (root.has("tpcc") && root.has("custom")) {
      root.refuse("tpcc", "and custom are two workloads; keep one of them");
    }
    return root.section(root.has("custom") ? "custom" : "tpcc");
  }

  private static CutoffRule cutoff(Section section, WorkloadPlan workload) {
    Metric metric = section.get("metric", Kind.choice(Metric.class), Metric.MEAN);
    Duration limit =
        section.get(
            "limit",
            Kind.DURATION.require(d -> !d.isZero(), "must be above zero"),
            Duration.ofSeconds(1));
    Optional<String> transaction =
        section.get(
            "transaction",
            Kind.choice(List.copyOf(workload.mix().keySet()), word -> word).or("all"),
            Optional.empty());
    transaction
        .filter(name -> workload.mix().getOrDefault(name, 0.0) == 0)
        .ifPresent(
            name ->
                section.refuse(
                    "transaction",
                    "is "
                        + name
                        + ", which never runs; give it a weight"
                        + (workload instanceof TpccPlan ? " in tpcc.mix" : "")));
    return new CutoffRule(
        metric, limit, transaction.orElse(null), section.get("max-errors", Kind.PERCENT, 0.01));
  }
}
