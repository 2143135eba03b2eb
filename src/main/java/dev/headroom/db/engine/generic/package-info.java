/** Any other engine, through a driver that the user brings. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine.generic;
