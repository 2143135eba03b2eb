package dev.headroom.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.headroom.report.Document;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.WholeFile;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** Where a report goes that belongs to no run. It replaces only what Headroom itself wrote. */
public record ReportFolder(Path folder) {
  private static final String TITLE = " - Headroom</title>";
  private static final String DIGEST = "<!-- " + Document.MARKDOWN_FILE + " ";

  /** Checks the folder before the work of making the report. */
  public void requireRoom() {
    if (Files.isRegularFile(folder)
        || Files.exists(folder.resolve(ResultFolder.RESULT))
        || ProbeFile.isIn(folder)) {
      throw refusal("holds a run, or is a file");
    }
    if ((Files.exists(html()) || Files.exists(summary())) && !holdsOwnReport()) {
      throw refusal(
          "has a %s or a %s that Headroom did not write, or that was edited"
              .formatted(Document.MARKDOWN_FILE, Document.HTML_FILE));
    }
  }

  /** The page ends with the summary's digest, by which both are known again. */
  public void write(Document report) {
    String markdown = report.markdown();
    WholeFile.write(summary(), markdown);
    WholeFile.write(html(), report.html() + digest(markdown.getBytes(UTF_8)));
  }

  public Path html() {
    return folder.resolve(Document.HTML_FILE);
  }

  private Path summary() {
    return folder.resolve(Document.MARKDOWN_FILE);
  }

  private boolean holdsOwnReport() {
    try {
      String page = Files.readString(html(), ISO_8859_1);
      if (!page.contains(TITLE) || !Files.exists(summary())) {
        return page.contains(TITLE);
      }
      // The pages of releases up to 1.1 have no digest, and share their title with the summary.
      return page.contains(DIGEST)
          ? page.endsWith(digest(Files.readAllBytes(summary())))
          : Files.readString(summary(), ISO_8859_1)
              .lines()
              .limit(1)
              .map(ReportFolder::letters)
              .anyMatch(letters(StringUtils.substringBetween(page, "<title>", TITLE))::equals);
    } catch (IOException e) {
      return false;
    }
  }

  /** Each format escapes the other characters in its own way. */
  private static String letters(String text) {
    return text.replaceAll("&#?\\w+;|\\P{Alnum}", "");
  }

  private static String digest(byte[] summary) {
    return DIGEST + Hashing.sha256().hashBytes(summary) + " -->\n";
  }

  private BadInputException refusal(String why) {
    return new BadInputException(folder + " " + why + "; choose another folder with --out");
  }
}
