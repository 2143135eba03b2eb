/** What a custom workload is made of: SQL, the steps of transactions, and their data. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.model.custom;
