package dev.headroom.sql;

/** Text to be bound as whatever its place in the statement needs, like a literal in quotes. */
public record Untyped(String text) {}
