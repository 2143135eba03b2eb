package dev.headroom.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

/** The docs and the help say only what the commands take. */
class ManualTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^ *|&& )(?:headroom|java -jar \\S*headroom\\.jar) ([^#>\\r\\n]+)");
  private static final Pattern OPTION = Pattern.compile("`(--[a-z-]+)");
  static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

  static List<Path> pages() throws IOException {
    // The README links to every page, and a user may have left other files in docs.
    Path readme = Path.of("README.md");
    Set<Path> pages = new LinkedHashSet<>(List.of(readme));
    for (Deque<Path> open = new ArrayDeque<>(pages); !open.isEmpty(); ) {
      Path page = open.remove();
      LINK.matcher(Files.readString(page))
          .results()
          .filter(link -> link.group(1).endsWith(".md"))
          .map(link -> page.resolveSibling(link.group(1)).normalize())
          .filter(linked -> Files.exists(linked) && pages.add(linked))
          .forEach(open::add);
    }
    return List.copyOf(pages);
  }

  @Test
  void eachCommandHasAnExampleAndIsInTheManualWithItsOptions() throws IOException {
    String manual = Files.readString(Path.of("docs/commands.md"));
    Cli.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              String help = Cli.run(name, "--help").expect(0).out();
              assertThat(help.substring(help.indexOf("Examples:"))).contains("headroom " + name);
              parseCommandsIn(help);
              assertThat(optionsIn(manual, name))
                  .as("the options of %s", name)
                  .containsExactlyInAnyOrderElementsOf(
                      command.getCommandSpec().options().stream()
                          .filter(
                              option ->
                                  !option.inherited()
                                      && !option.usageHelp()
                                      && !option.versionHelp())
                          .map(OptionSpec::longestName)
                          .toList());
            });
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPagesCommandsParseAndItsLinksLeadSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    parseCommandsIn(text);
    for (MatchResult link : LINK.matcher(text).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(
                        line ->
                            line.toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\w -]", "")
                                .strip()
                                .replace(' ', '-')))
            .as("%s in %s", link.group(), page)
            .contains(link.group(2));
      }
    }
  }

  @Test
  void badUsageGetsAShortAnswerWithoutThePassword() {
    assertThat(Cli.run("runn").expect(2).err()).contains("headroom run", "--help").hasLineCount(3);
    assertThat(Cli.run("plan", "w.yaml", "backends.a.password=hunter2").expect(2).err())
        .contains("`headroom plan --help`")
        .doesNotContain("hunter2");
    assertThat(Cli.run().expect(2).err()).contains("Commands:", "headroom init");
  }

  /** The options in the last cell of each row of a table whose first cell names the command. */
  private static Set<String> optionsIn(String manual, String command) {
    Pattern named = Pattern.compile("`" + command + "[ `]");
    List<String> cells =
        manual
            .lines()
            .filter(line -> line.startsWith("| `"))
            .map(row -> row.split("\\|", -1))
            .filter(row -> named.matcher(row[1]).find())
            .map(row -> row[row.length - 2])
            .toList();
    assertThat(cells).as("the rows of %s", command).isNotEmpty();
    return OPTION
        .matcher(String.join(" ", cells))
        .results()
        .map(option -> option.group(1))
        .collect(toSet());
  }

  private static void parseCommandsIn(String text) {
    COMMAND
        .matcher(text)
        .results()
        .forEach(command -> Cli.commandLine().parseArgs(command.group(1).strip().split(" +", -1)));
  }
}
