/** All that is known about H2. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine.h2;
