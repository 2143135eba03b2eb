package dev.headroom.text;

import static dev.headroom.text.BadValueException.require;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a workload, or a file that one names. Throws {@link BadValueException}. */
public final class TextFile {
  private TextFile() {}

  /** For a file that a setting names. */
  public static String read(Path file, int mostMegabytes, String ifLarger) {
    try {
      return contents(file, mostMegabytes, ifLarger, "a path starts at the workload's folder");
    } catch (BadValueException e) {
      throw problem(file, String.valueOf(e.getMessage()));
    }
  }

  /** As UTF-8, or as its byte order mark says. A problem continues a sentence about the file. */
  public static String contents(Path file, int mostMegabytes, String ifLarger, String ifAbsent) {
    int most = mostMegabytes * 1_000_000;
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe does not tell its size.
      byte[] bytes = in.readNBytes(most + 1);
      require(bytes.length <= most, "is over " + mostMegabytes + " MB; " + ifLarger);
      String text = IOUtils.toString(new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
      if (text.contains("\0")) {
        throw new CharacterCodingException();
      }
      return text;
    } catch (CharacterCodingException e) {
      String hint =
          file.toString().matches("(?is).*\\.csv")
              ? ", which a spreadsheet calls \"CSV UTF-8\""
              : "";
      throw new BadValueException("is not UTF-8 text; save it as that" + hint);
    } catch (NoSuchFileException e) {
      throw new BadValueException("does not exist; " + ifAbsent);
    } catch (IOException e) {
      throw new BadValueException("cannot be read; it must be a file that this account may read");
    }
  }

  public static BadValueException problem(Path file, String what) {
    return new BadValueException("names " + file + ", which " + what);
  }
}
