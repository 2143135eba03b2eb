/** What a statement means, as JSqlParser reads it. What that cannot parse is unknown. */
@org.jspecify.annotations.NullMarked
package dev.headroom.sql.parse;
