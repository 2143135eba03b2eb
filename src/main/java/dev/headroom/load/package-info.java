/** Users, and the workers that serve them. No SQL. */
@org.jspecify.annotations.NullMarked
package dev.headroom.load;
