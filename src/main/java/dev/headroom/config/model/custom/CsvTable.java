package dev.headroom.config.model.custom;

import static java.util.Objects.requireNonNull;

import dev.headroom.text.CsvFormat;
import dev.headroom.text.Digest;
import java.util.List;
import java.util.Map;

/**
 * The columns of a CSV file that are in use, all of one length, as they were written. An empty cell
 * is empty text.
 *
 * @param delimiter 0 in a file of one column
 */
public record CsvTable(String path, int rows, Map<String, List<String>> columns, char delimiter) {
  /** Throws {@link BadValueException} for a cell that is not in the format. */
  public CsvColumn column(String name, CsvFormat format) {
    List<String> written = requireNonNull(columns.get(name));
    return format == CsvFormat.AUTO
        ? CsvColumn.guess(written, delimiter)
        : CsvColumn.settled(CsvColumn.rewrite(written, format));
  }

  /** Numbers count in their plain form, so that a spreadsheet's locale changes no workload. */
  public String digest() {
    return Digest.of(
        columns.keySet().stream()
            .sorted()
            .map(name -> column(name, CsvFormat.AUTO))
            .map(each -> each.kind() == CsvColumn.Kind.NUMBERS ? each.plain() : each.written())
            .flatMap(List::stream));
  }
}
