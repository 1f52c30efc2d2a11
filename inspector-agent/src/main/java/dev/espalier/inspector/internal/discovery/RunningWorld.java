package dev.espalier.inspector.internal.discovery;

/**
 * A world that a running game serves.
 *
 * @param world its name, which no other world of that process has
 * @param url where it is served; it holds the secret token
 */
public record RunningWorld(long pid, String world, String engine, String url) {}
