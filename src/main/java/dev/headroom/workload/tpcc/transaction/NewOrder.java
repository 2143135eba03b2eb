package dev.headroom.workload.tpcc.transaction;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a New-Order (2.4.1).
 *
 * @param lines sorted by supplier and item, which is the order their stock is locked in; an item
 *     that does not exist comes last
 */
public record NewOrder(int warehouse, int district, int customer, List<Line> lines) {
  public record Line(int supplier, int item, int quantity) {}

  int remoteLines() {
    int remote = 0;
    for (Line line : lines) {
      remote += line.supplier() == warehouse ? 0 : 1;
    }
    return remote;
  }

  /**
   * What the terminal shows.
   *
   * @param total null where an unknown item rolled the order back
   * @param lines the item's name, B or G for brand or generic, and the amount, each ended by ;
   */
  public record Screen(
      int order, String lastName, String credit, @Nullable BigDecimal total, String lines) {}
}
