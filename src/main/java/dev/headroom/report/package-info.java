/** Pure: results go in, and text for the terminal, Markdown, CSV, HTML and JUnit XML come out. */
@NullMarked
package dev.headroom.report;

import org.jspecify.annotations.NullMarked;
