/** Which backend is measured when, so that the order cannot explain a difference between them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.order;
