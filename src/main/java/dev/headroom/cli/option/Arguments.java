package dev.headroom.cli.option;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.model.secret.Secrets;
import dev.headroom.config.model.secret.UrlSecrets;
import dev.headroom.experiment.UrlWorkload;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What a message may repeat of the command line. A misplaced argument may be a password. */
public record Arguments(List<String> all) {
  private static final Pattern OPTION_NAME = Pattern.compile("--[a-z-]{1,30}(?==|$)|-[a-zA-Z]");

  /** A URL, an account in front of a host, or a password under its keyword or after -p. */
  private static final Pattern CONNECTION_STRING =
      Pattern.compile(
          "(?is).*(://|jdbc:|(password|passwd|pwd|secret|token)\\s*=).*|[^/\\\\:]{2,}:.*@.*|-p.+");

  public static boolean mayHoldPassword(String argument) {
    return CONNECTION_STRING.matcher(argument).matches() && !new File(argument).exists();
  }

  /** Such an argument would be repeated in messages, or even become the name of a folder. */
  public static Path toPath(String argument) {
    if (mayHoldPassword(argument)) {
      throw new TypeConversionException(
          "this takes a file or a folder, and was given what looks like a URL or a connection string");
    }
    return Path.of(argument);
  }

  public String describe(ParameterException error) {
    if (error instanceof UnmatchedArgumentException unmatched) {
      List<String> extra = unmatched.getUnmatched();
      String option = extra.stream().flatMap(Arguments::optionName).collect(joining(", "));
      if (unmatched.isUnknownOption() && !option.isEmpty()) {
        return "Unknown option: " + option;
      }
      return error.getCommandLine().getParent() == null
          ? "The first argument is no command of Headroom's."
          : "Argument %s is one too many. It is not shown, as it may be a password."
              .formatted(all.lastIndexOf(extra.get(0)) + 1);
    }
    return mask(String.valueOf(error.getMessage()));
  }

  private static Stream<String> optionName(String argument) {
    Matcher name = OPTION_NAME.matcher(argument);
    return name.lookingAt() ? Stream.of(name.group()) : Stream.empty();
  }

  /** Masks each connection string of the command line that the message repeats. */
  public String mask(String message) {
    return Secrets.mask(
        message,
        all.stream()
            .flatMap(argument -> Stream.of(argument, argument.replaceFirst("^--[a-z-]+=", "")))
            .filter(Arguments::mayHoldPassword)
            .map(
                argument ->
                    UrlWorkload.isUrl(argument) ? UrlSecrets.url(argument) : Secret.of(argument)));
  }
}
