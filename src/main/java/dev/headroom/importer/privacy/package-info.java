/** Which values of a log may be written down, and how the others are rounded. */
@org.jspecify.annotations.NullMarked
package dev.headroom.importer.privacy;
