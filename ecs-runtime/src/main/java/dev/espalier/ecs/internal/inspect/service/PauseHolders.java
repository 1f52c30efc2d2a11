package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.LoopAccess;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tracks who keeps a world paused, so that a client that dies ends only its own pause. On the world's thread. */
final class PauseHolders {
    private static final String GAME = "the game itself";
    private static final String UNTIL_RESUMED = "no subscription";

    private final Set<String> holders = new HashSet<>();

    /** Notes a holder; call it just before pausing. */
    void hold(LoopAccess loop, @Nullable String subscription) {
        if (!loop.isPaused()) {
            holders.clear();
        } else if (holders.isEmpty()) {
            holders.add(GAME);
        }
        holders.add(subscription == null ? UNTIL_RESUMED : subscription);
    }

    /** Says whether the game runs again. */
    boolean release(LoopAccess loop, String subscription) {
        boolean last = holders.remove(subscription) && holders.isEmpty() && loop.isPaused();
        if (last) {
            loop.setPaused(false);
        }
        return last;
    }

    /** Ends the inspector's pauses, and leaves one that the game made. */
    void releaseAll(LoopAccess loop) {
        if (!holders.isEmpty() && !holders.contains(GAME)) {
            loop.setPaused(false);
        }
        holders.clear();
    }

    void resume(LoopAccess loop) {
        holders.clear();
        loop.setPaused(false);
    }
}
