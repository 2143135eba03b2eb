package dev.headroom.report;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;
import dev.headroom.result.Result;
import java.util.List;
import java.util.stream.Stream;

/** A condition that CI holds a backend to, and how it came out. */
public record Gate(String backend, String condition, State state, String detail) {
  public enum State {
    MET,
    /** The result cannot show either. */
    UNCLEAR,
    MISSED
  }

  /** What is enough to meet a gate. */
  public enum Proof {
    ESTIMATE,
    WHOLE_INTERVAL
  }

  /** One for each backend with {@code expect-users}. */
  public static List<Gate> expectations(Result result, Proof proof) {
    return result.backends().stream()
        .flatMap(
            backend ->
                Stream.ofNullable(backend.given().expectUsers())
                    .map(users -> expectation(backend, users, proof)))
        .toList();
  }

  private static Gate expectation(BackendResult backend, int users, Proof proof) {
    Cutoff cutoff = backend.cutoff();
    State state = State.UNCLEAR;
    if (cutoff.least() >= users) {
      state = State.MET;
    } else if (cutoff.most() <= users) {
      state = State.MISSED;
    }
    Gate gate =
        new Gate(
                backend.name(),
                "serves " + Figures.count(users) + " users",
                state,
                Answer.inFull(backend))
            .unlessDoubted(backend);
    int low = requireNonNullElse(cutoff.low(), 0);
    return low < users
        ? gate.onTheEstimate(proof, "a cutoff as low as " + Figures.count(low))
        : gate;
  }

  /** For a gate that the interval's worse end would not meet. */
  Gate onTheEstimate(Proof proof, String unseen) {
    return switch (proof) {
      case ESTIMATE ->
          ifMet(State.MET, "met on the estimate alone, so " + unseen + " could have gone unseen");
      case WHOLE_INTERVAL ->
          ifMet(
              State.UNCLEAR,
              "the interval allows "
                  + unseen
                  + ", which --strict does not; a longer ramp.hold narrows it");
    };
  }

  Gate ifMet(State instead, String remark) {
    return state == State.MET
        ? new Gate(backend, condition, instead, detail + "; " + remark)
        : this;
  }

  /** No gate is decided by figures that cannot be relied on. */
  Gate unlessDoubted(BackendResult source) {
    if (source.trustworthy()) {
      return this;
    }
    boolean answered = source.cutoff().outcome() != Cutoff.Outcome.INCONCLUSIVE;
    return new Gate(
        backend,
        condition,
        State.UNCLEAR,
        detail + (answered ? ", but a run did not finish with its ledger in balance" : ""));
  }

  /** One for each backend, so that CI shows a run without gates too. */
  public static List<Gate> soundness(Result result) {
    return result.backends().stream()
        .map(
            backend ->
                new Gate(backend.name(), "has an answer", State.MET, Answer.inFull(backend))
                    .unlessDoubted(backend))
        .toList();
  }

  /** Empty if there are none. */
  public static String terminal(List<Gate> gates) {
    return gates.isEmpty()
        ? ""
        : TextFormat.PLAIN.render(
            List.of(
                new Block.Heading(2, "Gates"),
                new Block.Bullets(
                    gates.stream()
                        .map(
                            gate ->
                                gate.state()
                                    + ": "
                                    + gate.backend()
                                    + " "
                                    + gate.condition()
                                    + ": "
                                    + gate.detail())
                        .toList())));
  }
}
