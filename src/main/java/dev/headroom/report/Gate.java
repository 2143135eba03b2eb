package dev.headroom.report;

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

  /** One for each backend with {@code expect-users}. */
  public static List<Gate> expectations(Result result) {
    return result.backends().stream()
        .flatMap(
            backend ->
                Stream.ofNullable(backend.given().expectUsers())
                    .map(users -> expectation(backend, users)))
        .toList();
  }

  private static Gate expectation(BackendResult backend, int users) {
    Cutoff cutoff = backend.cutoff();
    int figure = Contrast.figure(cutoff);
    State state =
        switch (cutoff.outcome()) {
          case FOUND -> figure >= users ? State.MET : State.MISSED;
          case ABOVE_RANGE -> figure >= users ? State.MET : State.UNCLEAR;
          case BELOW_RANGE -> figure <= users ? State.MISSED : State.UNCLEAR;
          case INCONCLUSIVE -> State.UNCLEAR;
        };
    return new Gate(
            backend.name(),
            "serves " + Figures.count(users) + " users",
            state,
            Answer.inFull(backend))
        .unlessDoubted(backend);
  }

  /** A gate is never met by figures that cannot be relied on. */
  Gate unlessDoubted(BackendResult source) {
    return state == State.MET && !source.trustworthy()
        ? new Gate(
            backend,
            condition,
            State.UNCLEAR,
            detail + ", but a run did not finish with its ledger in balance")
        : this;
  }

  /** One for each backend, so that CI shows a run without gates too. */
  public static List<Gate> soundness(Result result) {
    return result.backends().stream()
        .map(
            backend ->
                new Gate(
                        backend.name(),
                        "has an answer",
                        backend.cutoff().outcome() == Cutoff.Outcome.INCONCLUSIVE
                            ? State.UNCLEAR
                            : State.MET,
                        Answer.inFull(backend))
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
