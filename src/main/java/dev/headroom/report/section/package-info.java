/** The sections of reports. Each is a function from judged results to blocks. */
@org.jspecify.annotations.NullMarked
package dev.headroom.report.section;
