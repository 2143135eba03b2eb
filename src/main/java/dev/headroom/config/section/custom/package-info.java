/** The {@code custom} section: reads transactions, and checks them before anything connects. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.section.custom;
