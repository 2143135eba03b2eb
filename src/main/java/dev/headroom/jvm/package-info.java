/** The two things that most packages need of the platform: threads, and the files in the jar. */
@NullMarked
package dev.headroom.jvm;

import org.jspecify.annotations.NullMarked;
