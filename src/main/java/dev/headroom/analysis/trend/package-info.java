/** Many runs of one workload, in the order of time. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.trend;
