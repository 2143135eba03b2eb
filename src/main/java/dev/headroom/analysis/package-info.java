/** Pure: results in, and typed judgements out. Each subpackage makes one kind of judgement. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis;
