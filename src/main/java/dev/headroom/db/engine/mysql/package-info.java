/** All that is known about MariaDB and MySQL. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine.mysql;
