/** All that is known about PostgreSQL. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine.postgres;
