/** Saves results, reads them back, and upgrades those of earlier releases. */
@org.jspecify.annotations.NullMarked
package dev.headroom.store;
