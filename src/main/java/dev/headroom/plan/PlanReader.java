package dev.headroom.plan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a workload file into a {@link Plan}, or lists everything that is wrong with it. */
public final class PlanReader {
  private static final int MAX_WAREHOUSES = 999_999;
  private static final List<Double> DEFAULT_MIX = List.of(45.0, 43.0, 4.0, 4.0, 4.0);

  private PlanReader() {}

  /** Reads the file, with {@code path=value} overrides, or throws {@link BadPlanException}. */
  public static Plan read(Path file, List<String> overrides, Map<String, String> environment) {
    Problems problems = new Problems();
    Node tree =
        YamlTree.parse(bytesOf(file), line -> new Node.Place(file + ":" + line, line), problems);
    Section root =
        Section.root(
            Overrides.apply(tree, overrides, problems), new Environment(environment), problems);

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
    Section tpccSection = root.section("tpcc");
    TpccPlan tpcc = tpcc(tpccSection);
    int maxUsers = tpccSection.sound("warehouses") ? tpcc.maxUsers() : Ramp.MAX_USERS;
    Ramp ramp = RampReader.read(root.section("ramp"), maxUsers);
    CutoffRule cutoff = cutoff(root.section("cutoff"), tpcc);
    Path directory = requireNonNull(file.toAbsolutePath().getParent());
    List<Backend> backends = BackendReader.read(root, tpcc, cutoff, maxUsers, reload, directory);
    List<Address> agents =
        root.unlisted("agents", Kind.ADDRESSES).stream().flatMap(List::stream).toList();
    Path key = root.unlisted("key", Kind.path(directory)).stream().findFirst().orElse(null);

    Map<String, String> settings = root.finish();
    problems.throwIfAny();
    return new Plan(
        name, about, seed, repeats, reload, directory, tpcc, ramp, cutoff, backends, agents, key,
        settings);
  }

  private static byte[] bytesOf(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      throw new BadPlanException(
          file + ": there is no such file; `headroom init` writes a starter workload");
    } catch (IOException e) {
      throw new BadPlanException(
          file + ": cannot be read; it must be a file that this account may read");
    }
  }

  private static TpccPlan tpcc(Section section) {
    return new TpccPlan(
        section.required("warehouses", Kind.whole(1, MAX_WAREHOUSES), 100),
        mix(section),
        section.get("pacing", Kind.number(0, 1000), 1.0),
        section.optional("sql", Kind.choice(TpccPlan.SqlStyle.class)).orElse(null),
        section.get("placement", Kind.choice(TpccPlan.Placement.class), TpccPlan.Placement.SPREAD));
  }

  private static Map<String, Double> mix(Section tpcc) {
    Section section = tpcc.section("mix");
    Map<String, Double> weights = new LinkedHashMap<>();
    for (String name : TpccPlan.TRANSACTIONS) {
      double fallback = tpcc.has("mix") ? 0 : DEFAULT_MIX.get(weights.size());
      weights.put(name, section.get(name, Kind.number(0, 1_000_000), fallback));
    }
    if (section.sound(TpccPlan.TRANSACTIONS.toArray(String[]::new))
        && weights.values().stream().allMatch(weight -> weight == 0)) {
      tpcc.refuse(
          "mix",
          "gives no transaction a weight; set one above 0, or remove mix for the standard one");
    }
    return Collections.unmodifiableMap(weights);
  }

  private static CutoffRule cutoff(Section section, TpccPlan tpcc) {
    Metric metric = section.get("metric", Kind.choice(Metric.class), Metric.MEAN);
    Duration limit =
        section.get(
            "limit",
            Kind.DURATION.require(d -> !d.isZero(), "must be above zero"),
            Duration.ofSeconds(1));
    Optional<String> transaction =
        section.get(
            "transaction",
            Kind.choice(TpccPlan.TRANSACTIONS, word -> word).or("all"),
            Optional.empty());
    transaction
        .filter(name -> tpcc.mix().getOrDefault(name, 0.0) == 0)
        .ifPresent(
            name ->
                section.refuse(
                    "transaction",
                    "is " + name + ", which never runs; give it a weight in tpcc.mix"));
    return new CutoffRule(
        metric, limit, transaction.orElse(null), section.get("max-errors", Kind.PERCENT, 0.01));
  }
}
