/** SQL Server's Extended Events. */
@org.jspecify.annotations.NullMarked
package dev.headroom.log.engine.sqlserver;
