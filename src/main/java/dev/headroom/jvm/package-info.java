/** What most packages need of the platform: threads, the files in the jar, and its system. */
@org.jspecify.annotations.NullMarked
package dev.headroom.jvm;
