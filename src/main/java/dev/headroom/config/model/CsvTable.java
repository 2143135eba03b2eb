package dev.headroom.config.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns of a CSV file that are in use, all of one length. An empty cell is empty text. */
public record CsvTable(int rows, Map<String, List<String>> columns) {
  public String digest() {
    return Digest.of(new TreeMap<>(columns).values().stream().flatMap(List::stream));
  }
}
