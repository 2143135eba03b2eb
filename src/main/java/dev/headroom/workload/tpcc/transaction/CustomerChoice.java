package dev.headroom.workload.tpcc.transaction;

/** A customer of a district, by id or, where {@code id} is 0, by last name. */
public record CustomerChoice(int warehouse, int district, int id, String lastName) {
  boolean byName() {
    return id == 0;
  }
}
