/** Groups a log's statements into sessions and transactions, and samples each type. */
@org.jspecify.annotations.NullMarked
package dev.headroom.importer.traffic;
