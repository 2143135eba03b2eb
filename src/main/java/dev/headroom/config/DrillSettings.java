package dev.headroom.config;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.DrillPlan;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.Setting.Role;
import dev.headroom.config.setting.SettingGroup;
import dev.headroom.config.setting.ValueType;
import dev.headroom.loadmodel.Load;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The {@code drill} section. */
final class DrillSettings {
  private static final int MOST_EVENTS = 100;
  private static final Duration USUAL_WATCH = Duration.ofMinutes(5);
  private static final ValueType<Duration> TIME =
      ValueType.SOME_SECONDS.require(
          time -> time.compareTo(Duration.ofDays(1)) <= 0, "must be at most 24h");

  private static final SettingGroup EVENT = new SettingGroup(Role.CONTEXT);
  private static final Setting<String> NAME =
      EVENT.required("name", ValueType.NAME, "failover", "What the report calls it.");
  private static final Setting<Duration> AT =
      EVENT.required("at", TIME, "1m", "After the end of the warm-up.");
  private static final Setting<String> RUN =
      EVENT.required("run", ValueType.TEXT, "./failover.sh", "A command.");

  static final SettingGroup GROUP = new SettingGroup(Role.CONTEXT);
  static final LoadSetting LOAD = LoadSetting.of(GROUP, "", "the load to hold.");
  private static final Setting<String> EVENTS =
      GROUP.listing(
          GROUP.required(
              "events",
              EVENT.asType().list(),
              "[{name: failover, at: 1m, run: ./failover.sh}]",
              "What happens under that load."),
          EVENT);
  private static final Setting<Duration> DURATION =
      GROUP.optional(
          "duration",
          TIME,
          "5m",
          "After the warm-up. By default, until 5 minutes after the last event.");
  private static final Setting<Duration> RECOVER_WITHIN =
      GROUP.optional("recover-within", TIME, "30s", "Exit 3 if a recovery takes longer.");

  private DrillSettings() {}

  static DrillPlan read(Section section, LoadModel by, int maxUsers) {
    if (LOAD.given(section).isEmpty()) {
      section.refuse(
          LOAD.key(by), "is missing; give the load to hold, such as `users: 500` or `rate: 250`");
    }
    Load load = LOAD.read(section, by, maxUsers).orElse(by.of(1));
    List<DrillPlan.Event> events = events(section);
    Duration last = events.isEmpty() ? Duration.ZERO : events.get(events.size() - 1).at();
    Duration duration = section.get(DURATION, last.plus(USUAL_WATCH));
    Duration within = section.optional(RECOVER_WITHIN).orElse(null);
    Duration least = last.plus(requireNonNullElse(within, Duration.ZERO)).plus(DrillPlan.STEADY);
    if (!section.hasProblems() && duration.compareTo(least) < 0) {
      section.refuse(
          DURATION,
          "ends too soon after the last event to see its recovery; make it %s or more"
              .formatted(Durations.show(least)));
    }
    return new DrillPlan(load, events, duration, within);
  }

  private static List<DrillPlan.Event> events(Section drill) {
    List<DrillPlan.Event> events = new ArrayList<>();
    for (Section section : drill.namedSections(EVENTS)) {
      DrillPlan.Event event =
          new DrillPlan.Event(
              section.get(NAME),
              section.get(AT),
              section.verbatim(RUN, section.file::command).orElse(""));
      if (section.valid(NAME)
          && events.stream().map(DrillPlan.Event::name).anyMatch(event.name()::equals)) {
        section.refuse(NAME, "is used by an earlier event; give each its own");
      }
      if (section.valid(AT) && event.at().compareTo(DrillPlan.STEADY) < 0) {
        section.refuse(
            AT,
            "leaves no time to measure the server before it; make it %s or more"
                .formatted(Durations.show(DrillPlan.STEADY)));
      } else if (section.valid(AT)
          && events.stream().map(DrillPlan.Event::at).anyMatch(event.at()::equals)) {
        section.refuse(
            AT, "is also the time of another event; run both in one command, or a second apart");
      }
      events.add(event);
      if (events.size() > MOST_EVENTS) {
        drill.refuse(EVENTS, "can be at most " + MOST_EVENTS + "; split the drill");
        break;
      }
    }
    return events.stream().sorted(Comparator.comparing(DrillPlan.Event::at)).toList();
  }
}
