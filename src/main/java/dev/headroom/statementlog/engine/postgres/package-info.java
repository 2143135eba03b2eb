/** PostgreSQL's stderr log, csvlog and jsonlog. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog.engine.postgres;
