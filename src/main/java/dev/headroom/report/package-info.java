/** Pure: presents what the analysis found as text, Markdown, CSV, HTML and JUnit XML. */
@org.jspecify.annotations.NullMarked
package dev.headroom.report;
