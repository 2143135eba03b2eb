/** Takes a server's lines out of what containers, syslog and exports wrap around them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog.collector;
