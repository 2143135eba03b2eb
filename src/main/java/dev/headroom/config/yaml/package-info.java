/** YAML, variables and {@code --set}, as a tree that knows its lines. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.yaml;
