/** Starts users on their connections in this process, as an agent does in its own. */
@org.jspecify.annotations.NullMarked
package dev.headroom.loadgenerator;
