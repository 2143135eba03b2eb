package dev.headroom.config;

import static dev.headroom.config.setting.ValueType.ADDRESSES;
import static dev.headroom.config.setting.ValueType.BOOLEAN;
import static dev.headroom.config.setting.ValueType.TEXT;
import static dev.headroom.config.setting.ValueType.USERS;
import static dev.headroom.config.setting.ValueType.number;
import static dev.headroom.config.setting.ValueType.whole;
import static java.util.Objects.requireNonNull;

import dev.headroom.config.custom.CustomSettings;
import dev.headroom.config.custom.StepSettings;
import dev.headroom.config.model.Address;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.DrillPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.setting.JsonSchema;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.Setting.Role;
import dev.headroom.config.setting.SettingGroup;
import dev.headroom.config.setting.ValueType;
import dev.headroom.config.yaml.Environment;
import dev.headroom.config.yaml.Problems;
import dev.headroom.db.engine.Engines;
import dev.headroom.loadmodel.Load;
import dev.headroom.text.BadInputException;
import dev.headroom.text.BadValueException;
import dev.headroom.text.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The top level of the workload file. Reads it into a {@link Plan}, or lists all that is wrong. */
public final class PlanReader {
  private static final int MOST_MEGABYTES = 2;

  static final SettingGroup ROOT = new SettingGroup(Role.CONTEXT);
  private static final SettingGroup METHOD = ROOT.withRole(Role.METHOD);

  private static final Setting<String> NAME =
      ROOT.optional("name", ValueType.NAME, "sas-vs-ssd", "By default, the file's name.");
  private static final Setting<String> DESCRIPTION =
      ROOT.optional("description", TEXT, "Two arrays.", "A paragraph in the report.");
  private static final Setting<Boolean> ROUGH =
      ROOT.optional("rough", BOOLEAN, "true", "Marks the answer as a rough first figure.");
  private static final Setting<String> CURRENCY =
      ROOT.withDefault("currency", ValueType.NAME, "$", "For prices.");
  private static final Setting<Double> KWH_PRICE =
      ROOT.withDefault("kwh-price", number(0, 1_000_000), "0.10", "The price of a kWh.");
  private static final Setting<Integer> TARGET_USERS =
      ROOT.optional("target-users", USERS, "10000", "The report estimates their IOPS.");
  static final LoadSetting CURRENT =
      LoadSetting.of(ROOT, "current-", "production's peak. The answer is then in times that.");
  private static final Setting<Long> SEED =
      METHOD.withDefault(
          "seed",
          ValueType.wholeLong(Long.MIN_VALUE, Long.MAX_VALUE),
          "42",
          "The same seed gives the same data and the same inputs.");
  private static final Setting<Integer> REPEATS =
      METHOD.withDefault("repeats", whole(1, 100), "1", "Searches for each backend.");
  private static final Setting<Boolean> RELOAD =
      METHOD.withDefault("reload", BOOLEAN, "false", "A fresh load for every backend and repeat.");
  private static final Setting<List<Address>> AGENTS =
      ROOT.optional("agents", ADDRESSES.oneOrList(), "vm1:7878", "The agents that run the users.");
  private static final Setting<String> KEY =
      ROOT.optional("key", TEXT, "fleet.key", "The key file for agents and monitors.");
  private static final Setting<String> TPCC =
      ROOT.section("tpcc", TpccSettings.GROUP, "The workload derived from TPC-C.");
  private static final Setting<String> CUSTOM =
      ROOT.section("custom", CustomSettings.GROUP, "Your own SQL, in place of tpcc.");
  static final Setting<String> RAMP =
      ROOT.section("ramp", RampSettings.GROUP, "The steps and the hold.");
  static final Setting<String> CUTOFF =
      ROOT.section("cutoff", CutoffSettings.GROUP, "What counts as too slow.");
  private static final Setting<String> DRILL =
      ROOT.section("drill", DrillSettings.GROUP, "Events under load, for the command drill.");
  static final Setting<String> BACKENDS =
      ROOT.listing(
          ROOT.required(
              "backends",
              BackendSettings.GROUP.asType().list(),
              "[{name: ssd, url: '" + Engines.EXAMPLE_URL + "'}]",
              "Each is one database on one kind of storage."),
          BackendSettings.GROUP);

  private PlanReader() {}

  /** The JSON Schema of workload files. */
  public static String schema() {
    return JsonSchema.render(
        "Headroom workload", ROOT, List.of(TPCC.key(), CUSTOM.key()), StepSettings.DEFINITIONS);
  }

  /** Reads the file, with {@code path=value} overrides, or throws {@link BadInputException}. */
  public static Plan read(Path file, List<String> overrides, Map<String, String> environment) {
    return read(file, textOf(file), overrides, environment);
  }

  static Plan read(
      Path file, String text, List<String> overrides, Map<String, String> environment) {
    return read(new WorkloadSource(file, text, Map.of(), overrides, Map.of()), environment);
  }

  public static Plan read(WorkloadSource source, Map<String, String> environment) {
    Path file = source.file();
    Problems problems = new Problems();
    Environment variables = new Environment(environment);
    Section root = Section.root(source.tree(problems), variables, problems);
    String name =
        root.get(NAME, String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""));
    Plan.About about =
        new Plan.About(
            root.optional(DESCRIPTION).orElse(null),
            root.get(CURRENCY),
            root.get(KWH_PRICE),
            root.optional(TARGET_USERS).orElse(null),
            null,
            root.optional(ROUGH).orElse(null));
    long seed = root.get(SEED);
    int repeats = root.get(REPEATS);
    boolean reload = root.get(RELOAD);
    Path home = requireNonNull(file.toAbsolutePath().getParent());

    if (root.has(TPCC) && root.has(CUSTOM)) {
      root.refuse(TPCC, "and custom are two workloads; keep one of them");
    }
    Section section = root.section(root.has(CUSTOM) ? CUSTOM : TPCC);
    WorkloadPlan workload =
        root.has(CUSTOM)
            ? new CustomSettings(home, variables, problems).read(section)
            : TpccSettings.read(section);
    int maxUsers = section.valid(TpccSettings.WAREHOUSES) ? workload.maxUsers() : Ramp.MAX_LOAD;
    Optional<Section> drill = root.has(DRILL) ? Optional.of(root.section(DRILL)) : Optional.empty();
    Ramp ramp =
        RampSettings.read(
            root.section(RAMP), maxUsers, drill.map(DrillSettings.LOAD::given).orElse(List.of()));
    Load current = CURRENT.read(root, ramp.by(), Ramp.MAX_LOAD).orElse(null);
    if (!ramp.by().hasUsers()) {
      refuseWhatNeedsUsers(root, section, workload);
    }
    Section limits = root.section(CUTOFF);
    CutoffRule cutoff =
        new CutoffSettings(workload.mix(), workload instanceof TpccPlan).read(limits);
    List<Secret> ofWorkload = root.secrets();
    List<Backend> backends =
        new BackendRules(workload, cutoff, reload)
            .read(
                root,
                each ->
                    BackendSettings.read(
                        each,
                        ramp.by(),
                        maxUsers,
                        home,
                        environment,
                        source.dataSources(),
                        ofWorkload));
    if (cutoff.maxLag() != null
        && !problems.any()
        && backends.stream().allMatch(backend -> backend.replicas().isEmpty())) {
      limits.refuse(
          CutoffSettings.MAX_LAG, "needs a backend with `replicas`; list them, or remove it");
    }
    if (workload instanceof CustomPlan custom) {
      CustomSettings.review(
          section,
          custom,
          backends.stream().map(backend -> Engines.of(backend).syntax()).distinct(),
          problems);
      if (reload && !section.has(CustomSettings.SETUP)) {
        root.refuse(RELOAD, "has nothing to load; add custom.setup, or remove it");
      }
    }
    List<Address> agents = root.unlisted(AGENTS).stream().flatMap(List::stream).toList();
    Path key = root.unlisted(KEY.as(ValueType.path(home))).stream().findFirst().orElse(null);
    DrillPlan events =
        drill.map(each -> DrillSettings.read(each, ramp.by(), maxUsers)).orElse(null);
    return new Plan(
        name,
        about.withCurrent(current),
        seed,
        repeats,
        reload,
        home,
        ramp.by().hasUsers() ? workload : workload.withoutPauses(),
        ramp,
        cutoff,
        events,
        backends,
        Stream.concat(root.secrets().stream(), backends.stream().flatMap(Backend::allSecrets))
            .distinct()
            .toList(),
        agents,
        key,
        root.finish());
  }

  private static void refuseWhatNeedsUsers(Section root, Section section, WorkloadPlan workload) {
    if (root.has(TARGET_USERS)) {
      root.refuse(TARGET_USERS, "needs a run by users; remove it");
    }
    if (workload instanceof TpccPlan tpcc && tpcc.placement() == TpccPlan.Placement.FILL) {
      section.refuse(TpccSettings.PLACEMENT, "can be fill only in a run by users; remove it");
    }
  }

  public static String textOf(Path file) {
    try {
      return TextFile.contents(
          file,
          MOST_MEGABYTES,
          "move long SQL into .sql files",
          "`headroom init` writes a starter workload");
    } catch (BadValueException e) {
      throw new BadInputException(file + " " + e.getMessage());
    }
  }
}
