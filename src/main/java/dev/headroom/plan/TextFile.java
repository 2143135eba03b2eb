package dev.headroom.plan;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a file that a workload names. Throws {@link BadValueException}. */
final class TextFile {
  private TextFile() {}

  /** In the encodings that the workload file itself may have. */
  static String read(Path file, int mostMegabytes, String ifLarger) {
    try {
      if (Files.size(file) > mostMegabytes * 1_000_000L) {
        throw problem(file, "is over " + mostMegabytes + " MB; " + ifLarger);
      }
      StringWriter text = new StringWriter();
      try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
        reader.transferTo(text);
      }
      if (text.getBuffer().indexOf("\0") >= 0) {
        throw new CharacterCodingException();
      }
      return text.toString();
    } catch (CharacterCodingException e) {
      throw problem(
          file, "is not UTF-8 text; save it as that, or as \"CSV UTF-8\" from a spreadsheet");
    } catch (NoSuchFileException e) {
      throw problem(file, "does not exist; a relative path starts at the workload's folder");
    } catch (IOException e) {
      throw problem(file, "cannot be read; it must be a file that this account may read");
    }
  }

  static BadValueException problem(Path file, String what) {
    return new BadValueException("names " + file + ", which " + what);
  }
}
