/** Blocks, tables and charts, and their forms as plain text, Markdown and HTML. */
@org.jspecify.annotations.NullMarked
package dev.headroom.report.document;
