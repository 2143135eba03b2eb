/** All that is known about SQL Server. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine.sqlserver;
