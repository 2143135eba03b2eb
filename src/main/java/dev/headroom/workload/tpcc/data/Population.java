package dev.headroom.workload.tpcc.data;

import dev.headroom.db.table.RowSink;
import dev.headroom.db.table.Rows;
import dev.headroom.random.Rng;
import java.time.LocalDateTime;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The initial rows (4.3.3.1) of one table in one warehouse. They depend on nothing but the seed,
 * the table and the warehouse, so neither the engine nor the order of work can change them.
 */
public final class Population implements Rows {

  private final int warehouse;
  private final LocalDateTime now;
  private final NuRand names;
  private final Rng random;
  private final RandomText text;

  /** A stream of its own, which orders and their lines both read to agree on the counts. */
  private final Rng lineCounts;

  private final int[] customerOfOrder = IntStream.rangeClosed(1, Scale.CUSTOMERS).toArray();

  /** Chosen once: with a switch for each row, Java would keep recompiling all nine. */
  private final Consumer<RowSink> writer;

  private final int entries;
  private int index;
  private int linesLeft;
  private int lineNumber;

  public Population(long seed, TpccTable table, int warehouse, LocalDateTime now) {

    this.warehouse = warehouse;
    this.now = now;
    names = NuRand.namesForLoad(seed);
    random = Rng.of(seed, table.name(), warehouse);
    text = new RandomText(random);
    lineCounts = Rng.of(seed, "line counts", warehouse);
    entries = table.entries;
    writer =
        switch (table) {
          case WAREHOUSE -> this::warehouse;
          case DISTRICT -> this::district;
          case ITEM -> this::item;
          case STOCK -> this::stock;
          case CUSTOMER -> this::customer;
          case HISTORY -> this::history;
          case ORDERS -> this::order;
          case ORDER_LINE -> this::orderLine;
          case NEW_ORDER -> this::newOrder;
        };
  }

  @Override
  public boolean next(RowSink row) {
    if (index == entries) {
      return false;
    }
    writer.accept(row);
    if (linesLeft == 0) {
      index++;
    }
    return true;
  }

  /** The district of a customer or an order. */
  private int districtId() {
    return index / Scale.CUSTOMERS + 1;
  }

  private int idInDistrict() {
    return index % Scale.CUSTOMERS + 1;
  }

  private void warehouse(RowSink row) {
    place(row.integer(warehouse)).decimal(300_000_00, 2);
  }

  private void district(RowSink row) {
    place(row.integer(warehouse).integer(index + 1))
        .decimal(30_000_00, 2)
        .integer(Scale.CUSTOMERS + 1);
  }

  /** The name, address and tax of a warehouse or a district. */
  private RowSink place(RowSink row) {
    text.alphanumeric(row, 6, 10);
    text.address(row);
    return row.decimal(random.between(0, 2000), 4);
  }

  private void item(RowSink row) {
    row.integer(index + 1).integer(random.between(1, 10_000));
    text.alphanumeric(row, 14, 24);
    row.decimal(random.between(1_00, 100_00), 2);
    text.brandData(row);
  }

  private void stock(RowSink row) {
    row.integer(warehouse).integer(index + 1).integer(random.between(10, 100));
    for (int district = 1; district <= Scale.DISTRICTS; district++) {
      text.letters(row, 24);
    }
    row.integer(0).integer(0).integer(0);
    text.brandData(row);
  }

  private void customer(RowSink row) {
    int customer = idInDistrict();
    row.integer(warehouse).integer(districtId()).integer(customer);
    text.alphanumeric(row, 8, 16);
    row.text("OE").text(NuRand.lastName(customer <= 1000 ? customer - 1 : names.next(random)));
    text.address(row);
    text.digits(row, 16);
    row.timestamp(now)
        .text(random.percent(10) ? "BC" : "GC")
        .decimal(50_000_00, 2)
        .decimal(random.between(0, 5000), 4);
    row.decimal(-10_00, 2).decimal(10_00, 2).integer(1).integer(0);
    text.alphanumeric(row, 300, 500);
  }

  private void history(RowSink row) {
    int district = districtId();
    row.integer(idInDistrict())
        .integer(district)
        .integer(warehouse)
        .integer(district)
        .integer(warehouse);
    row.timestamp(now).decimal(10_00, 2);
    text.alphanumeric(row, 12, 24);
  }

  private void order(RowSink row) {
    int order = idInDistrict();
    // One step of a Fisher-Yates shuffle, so that each customer has one order.
    int pick = random.between(order - 1, Scale.CUSTOMERS - 1);
    int customer = customerOfOrder[pick];
    customerOfOrder[pick] = customerOfOrder[order - 1];
    customerOfOrder[order - 1] = customer;
    row.integer(warehouse).integer(districtId()).integer(order).integer(customer).timestamp(now);
    if (order <= Scale.DELIVERED_ORDERS) {
      row.integer(random.between(1, 10));
    } else {
      row.nothing();
    }
    row.integer(nextLineCount()).integer(1);
  }

  private void orderLine(RowSink row) {
    int order = idInDistrict();
    if (linesLeft == 0) {
      linesLeft = nextLineCount();
      lineNumber = 0;
    }
    linesLeft--;
    lineNumber++;
    row.integer(warehouse).integer(districtId()).integer(order).integer(lineNumber);
    row.integer(random.between(1, Scale.ITEMS)).integer(warehouse);
    if (order <= Scale.DELIVERED_ORDERS) {
      row.timestamp(now).integer(5).decimal(0, 2);
    } else {
      row.nothing().integer(5).decimal(random.between(1, 9_999_99), 2);
    }
    text.letters(row, 24);
  }

  private void newOrder(RowSink row) {
    int perDistrict = Scale.CUSTOMERS - Scale.DELIVERED_ORDERS;
    row.integer(warehouse)
        .integer(index / perDistrict + 1)
        .integer(Scale.DELIVERED_ORDERS + index % perDistrict + 1);
  }

  private int nextLineCount() {
    return lineCounts.between(Scale.MIN_LINES, Scale.MAX_LINES);
  }
}
