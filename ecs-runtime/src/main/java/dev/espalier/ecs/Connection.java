package dev.espalier.ecs;

/** A listener's registration with a world. Closing it stops all calls, even queued ones; closing again is harmless. */
public interface Connection extends AutoCloseable {
    @Override
    void close();
}
