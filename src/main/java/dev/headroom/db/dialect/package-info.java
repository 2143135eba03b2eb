/** What every engine must tell about itself, in parts. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.dialect;
