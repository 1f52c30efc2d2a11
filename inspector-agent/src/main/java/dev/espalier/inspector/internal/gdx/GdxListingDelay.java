package dev.espalier.inspector.internal.gdx;

import dev.espalier.inspector.internal.agent.hooks.EcsFrames;
import dev.espalier.inspector.internal.agent.hooks.GameRoute;

/**
 * Decides when an application's own world is first served. An ECS world that ticks must be listed before it, or a tool
 * that has just attached would take the wrong one. Beside such a world, it is of use only once it has something to show.
 */
final class GdxListingDelay {
    private static final long QUIET_NANOS = 400_000_000;
    private static final int QUIET_FRAMES = 3;

    private final boolean hasWindow;
    private long served = EcsFrames.served();
    private long unserved = EcsFrames.unserved();
    private long quietSince = System.nanoTime();
    private int quietFrames;

    GdxListingDelay(boolean hasWindow) {
        this.hasWindow = hasWindow;
    }

    /** Call it once in each frame until it says yes. */
    boolean isOver(boolean hasEntities) {
        long now = System.nanoTime();
        boolean ecsIsListed = served != EcsFrames.served();
        if (ecsIsListed || unserved != EcsFrames.unserved()) {
            served = EcsFrames.served();
            unserved = EcsFrames.unserved();
            quietSince = now;
            quietFrames = 0;
            return ecsIsListed && hasEntities;
        }
        quietFrames = Math.min(QUIET_FRAMES, quietFrames + 1);
        return quietFrames == QUIET_FRAMES
                && now - quietSince >= QUIET_NANOS
                && (hasEntities || hasWindow || GameRoute.hasMaps());
    }
}
