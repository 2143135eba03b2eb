/** The workload that is made of the user's own SQL. */
@NullMarked
package dev.headroom.custom;

import org.jspecify.annotations.NullMarked;
