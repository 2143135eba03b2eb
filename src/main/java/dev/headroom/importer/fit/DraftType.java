package dev.headroom.importer.fit;

import dev.headroom.importer.traffic.LoggedTransaction;
import java.util.List;
import java.util.stream.Stream;

/** A type of transaction as the workload file will have it. */
public record DraftType(
    String name,
    long count,
    long statements,
    boolean prepared,
    LoggedTransaction.Ending ending,
    List<Parameter> params,
    List<Part> steps) {
  /** Why the user should give a parameter better values. */
  public enum Guess {
    NONE,
    /** Nothing but the length of its text is like the log's. */
    RANDOM_TEXT,
    /** A condition had a private constant, and has some value of the copy in its place. */
    OTHER_CONSTANT
  }

  public record Parameter(String name, String generator, Guess guess) {
    Parameter(String name, String generator) {
      this(name, generator, Guess.NONE);
    }
  }

  public sealed interface Part {}

  public record Send(String sql) implements Part {}

  public record When(String test, String sql) implements Part {}

  /** {@code kind} is the loop's key in the file, and {@code params} are drawn in each round. */
  public record Loop(String kind, String over, List<Parameter> params, List<Part> body)
      implements Part {}

  public Stream<Parameter> guesses(Guess guess) {
    Stream<Parameter> inLoops =
        steps.stream()
            .flatMap(step -> step instanceof Loop loop ? loop.params().stream() : Stream.empty());
    return Stream.concat(params.stream(), inLoops).filter(param -> param.guess() == guess);
  }
}
