package dev.espalier.ecs;

/** A listener's tie to a world. Closing it ends the calls, including those that are waiting; closing again is harmless. */
public interface Connection extends AutoCloseable {
    @Override
    void close();
}
