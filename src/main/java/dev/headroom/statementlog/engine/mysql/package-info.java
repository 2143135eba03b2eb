/** The general log and the slow log of MariaDB and MySQL. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog.engine.mysql;
