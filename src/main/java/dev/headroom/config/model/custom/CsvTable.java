package dev.headroom.config.model.custom;

import dev.headroom.text.Digest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The columns of a CSV file that are in use, all of one length, as they were written. An empty cell
 * is empty text.
 *
 * @param delimiter 0 in a file of one column
 */
public record CsvTable(int rows, Map<String, List<String>> columns, char delimiter) {
  /**
   * Of the numbers in their plain form, so that a spreadsheet's locale does not change a workload.
   */
  public String digest() {
    return Digest.of(
        new TreeMap<>(columns)
            .keySet().stream()
                .map(name -> CsvColumn.of(this, name, Param.Csv.Format.AUTO))
                .flatMap(
                    column ->
                        (column.kind() == CsvColumn.Kind.NUMBERS
                                ? column.plain()
                                : column.written())
                            .stream()));
  }
}
