/** What the engines' readers of URLs share. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.url;
