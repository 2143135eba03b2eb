/** Plain records. The names of their components are the fields of result.json. */
@org.jspecify.annotations.NullMarked
package dev.headroom.result;
