package dev.espalier.inspector.internal.discovery;

/**
 * A world that a running game serves.
 *
 * @param world its name, which no other world of that process has
 * @param url where it is served; it holds the secret token
 * @param byAgent whether the agent found it, so that a detach would stop serving it
 * @param launch what the editor that started the game put in {@code ESPALIER_LAUNCH}; empty if none did
 * @param directory the game's working directory; empty if it is not known
 * @param program equal for each run of one program from one folder, and for no other; empty if it is not known
 */
public record RunningWorld(
        long pid,
        String world,
        String engine,
        String url,
        boolean byAgent,
        String launch,
        String directory,
        String program) {}
