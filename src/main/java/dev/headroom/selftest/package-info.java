/** What every engine must do for Headroom, as checks that run on a user's server. */
@org.jspecify.annotations.NullMarked
package dev.headroom.selftest;
