/** The raw storage's figures, which fio measures in a file of Headroom's own. */
@org.jspecify.annotations.NullMarked
package dev.headroom.probe;
