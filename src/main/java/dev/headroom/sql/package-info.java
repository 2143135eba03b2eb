/**
 * Reads users' SQL just far enough to find its statements and their named parameters. What the SQL
 * means is left to the server. Pure.
 */
@NullMarked
package dev.headroom.sql;

import org.jspecify.annotations.NullMarked;
