package dev.headroom.cli;

import dev.headroom.experiment.Cancellation;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;

/**
 * What a command knows of the world outside.
 *
 * @param out takes the answer
 * @param err takes progress and diagnostics
 * @param terminal takes the live line of progress, if someone is watching
 */
record ProcessContext(
    PrintWriter out,
    PrintWriter err,
    Optional<PrintWriter> terminal,
    Map<String, String> environment,
    Cancellation cancellation) {}
