/** Passwords and other private values, and how they are kept out of all output. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.model.secret;
