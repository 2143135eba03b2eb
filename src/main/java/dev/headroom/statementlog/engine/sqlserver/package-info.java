/** SQL Server's Extended Events. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog.engine.sqlserver;
