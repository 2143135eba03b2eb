package dev.headroom.db.table;

/** Rows that are made as they are read, so that a load of any size needs the memory of one row. */
@FunctionalInterface
public interface Rows {
  /** Writes the next row's values in column order, or returns false if there are no more. */
  boolean next(RowSink sink);
}
