/** The raw storage's figures, which fio measures in a file of Headroom's own. */
@NullMarked
package dev.headroom.probe;

import org.jspecify.annotations.NullMarked;
