package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Durability;
import dev.headroom.result.Figures;
import dev.headroom.result.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The {@code compare} command: whether each backend of a new result really differs from its base.
 */
public final class Comparison {
  private record Pair(BackendResult base, BackendResult now) {
    String name() {
      return now.name() + (now.name().equals(base.name()) ? "" : " against " + base.name());
    }

    Contrast contrast() {
      return new Contrast(base.cutoff(), now.cutoff());
    }
  }

  private final Saved base;
  private final Saved now;
  private final List<Pair> pairs;
  private final WorkloadDifferences workloads;

  /** Backends are paired by name, unless each result has just one. */
  public Comparison(Saved base, Saved now) {
    this.base = base;
    this.now = now;
    List<BackendResult> before = base.result().backends();
    List<BackendResult> after = now.result().backends();
    pairs =
        before.stream()
            .flatMap(
                old ->
                    after.stream()
                        .filter(
                            fresh ->
                                fresh.name().equals(old.name())
                                    || before.size() + after.size() == 2)
                        .map(fresh -> new Pair(old, fresh)))
            .toList();
    workloads = new WorkloadDifferences(List.of(base, now));
  }

  public boolean hasPairs() {
    return !pairs.isEmpty();
  }

  /** Whether both sides of every pair have an answer that can be relied on. */
  public boolean trustworthy() {
    return pairs.stream().allMatch(pair -> pair.base().trustworthy() && pair.now().trustworthy());
  }

  public String terminal() {
    List<String> cautions =
        Stream.of(
                pairs.stream().flatMap(this::cautions).distinct(),
                workloads.remarks(),
                unpaired(base, Pair::base).map(name -> name + " is only in " + base.label() + "."),
                unpaired(now, Pair::now).map(name -> name + " is only in " + now.label() + "."))
            .flatMap(part -> part)
            .toList();
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Heading(2, now.label() + " against " + base.label()));
    blocks.add(
        new Block.Bullets(pairs.stream().map(pair -> pair.name() + ": " + finding(pair)).toList()));
    if (!cautions.isEmpty()) {
      blocks.addAll(List.of(new Block.Heading(2, "Cautions"), new Block.Bullets(cautions)));
    }
    return TextFormat.PLAIN.render(blocks);
  }

  private Stream<String> cautions(Pair pair) {
    return Cautions.grave(Lineup.of(List.of(only(base, pair.base()), only(now, pair.now()))))
        .stream();
  }

  private static Saved only(Saved saved, BackendResult backend) {
    return new Saved(
        saved.label(), saved.result().with(saved.result().status(), List.of(backend)), Map.of());
  }

  private Stream<String> unpaired(Saved saved, Function<Pair, BackendResult> side) {
    return saved.result().backends().stream()
        .map(BackendResult::name)
        .filter(name -> pairs.stream().noneMatch(pair -> side.apply(pair).name().equals(name)));
  }

  private static String finding(Pair pair) {
    Contrast contrast = pair.contrast();
    return contrast.finding().words
        + (contrast.differs() ? ", with " + contrast.change() + " users" : "")
        + ". Now "
        + Answer.inFull(pair.now())
        + "; before, "
        + Answer.inFull(pair.base());
  }

  /** {@code maxDrop} is a fraction of the base's cutoff. A backend that is gone cannot pass. */
  public List<Gate> gates(double maxDrop, Gate.Proof proof) {
    String condition = "drops by at most " + Figures.percent(maxDrop);
    return Stream.concat(
            pairs.stream().map(pair -> gate(pair, condition, maxDrop, proof)),
            unpaired(base, Pair::base)
                .map(
                    name ->
                        new Gate(
                            name, condition, Gate.State.UNCLEAR, "it is not in " + now.label())))
        .toList();
  }

  private Gate gate(Pair pair, String condition, double maxDrop, Gate.Proof proof) {
    if (!workloads.ofLoad().isEmpty()) {
      return new Gate(pair.name(), condition, Gate.State.UNCLEAR, "the workloads differ");
    }
    Contrast contrast = pair.contrast();
    Gate.State state = contrast.keeps(maxDrop);
    String remedy =
        state == Gate.State.UNCLEAR && contrast.finding() != Contrast.Finding.UNKNOWN
            ? contrast.bothSharp()
                ? "; the drop is too large but the intervals overlap, and a longer ramp.hold would tell"
                : "; the bounds allow both answers, and a hold within a wider range would tell"
            : "";
    Gate gate =
        new Gate(
                pair.name(),
                condition,
                state,
                contrast.figures() + ", " + contrast.finding().words + remedy)
            .unlessDoubted(pair.base())
            .unlessDoubted(pair.now());
    List<Durability.Setting> weakened = Durability.weakened(pair.base(), pair.now());
    if (!weakened.isEmpty()) {
      return gate.ifMet(
          Gate.State.UNCLEAR,
          "but it is less durable than its baseline ("
              + weakened.stream()
                  .map(
                      setting ->
                          setting.name()
                              + " = "
                              + (setting.value().isEmpty() ? "none" : setting.value()))
                  .collect(joining(", "))
              + "), so give both the same settings");
    }
    return contrast.allowsDropOver(maxDrop)
        ? gate.onTheEstimate(proof, "a drop of up to " + Figures.percent(contrast.largestDrop()))
        : gate;
  }
}
