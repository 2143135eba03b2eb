/** Values and files as people write and read them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.text;
