package dev.espalier.inspector.internal.discovery;

import java.util.List;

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
        String program) {
    /** The engine, and the name, of the world that a libGDX application's stages and bodies make. */
    public static final String GDX = "gdx";

    public boolean isEcs() {
        return !engine.equals(GDX);
    }

    /** Those of one process's worlds that are meant when none is named: the ECS worlds, if there are any. */
    public static List<RunningWorld> preferEcs(List<RunningWorld> worlds) {
        List<RunningWorld> ecs = worlds.stream().filter(RunningWorld::isEcs).toList();
        return ecs.isEmpty() ? worlds : ecs;
    }
}
