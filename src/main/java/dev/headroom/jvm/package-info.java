/** What most packages need of the platform: threads, the files in the jar, and its system. */
@NullMarked
package dev.headroom.jvm;

import org.jspecify.annotations.NullMarked;
