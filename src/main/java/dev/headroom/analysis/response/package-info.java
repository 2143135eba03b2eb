/** Response times in detail: against the load, for each limit, and for each statement. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.response;
