/** What an error from a server means, and how much of its text may be shown. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.error;
