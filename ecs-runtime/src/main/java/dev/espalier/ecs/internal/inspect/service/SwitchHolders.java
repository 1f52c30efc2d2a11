package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.LoopAccess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which client switched each system and feature, to revert that when it disconnects. On the world's thread.
 */
final class SwitchHolders {
    /** The kinds of switch. */
    enum Kind {
        SYSTEM,
        WHILE_PAUSED,
        FEATURE
    }

    private record Key(Kind kind, String name) {}

    private record Hold(String subscription, boolean before) {}

    private final Map<Key, Hold> holds = new LinkedHashMap<>();

    /** With no subscription the change is permanent. */
    void set(LoopAccess loop, Kind kind, String name, boolean on, @Nullable String subscription) {
        Key key = new Key(kind, name);
        Boolean before = read(loop, key);
        write(loop, key, on);
        if (subscription == null) {
            holds.remove(key);
        } else if (before != null && before != on) {
            Hold earlier = holds.remove(key);
            if (earlier == null || earlier.before() != on) {
                holds.put(key, new Hold(subscription, before));
            }
        }
    }

    /** Reverts what this subscription changed, and says whether there was anything. */
    boolean release(LoopAccess loop, String subscription) {
        return putBack(loop, hold -> hold.subscription().equals(subscription));
    }

    void releaseAll(LoopAccess loop) {
        putBack(loop, hold -> true);
    }

    private boolean putBack(LoopAccess loop, Predicate<Hold> ended) {
        boolean any = false;
        for (Map.Entry<Key, Hold> each : List.copyOf(holds.entrySet())) {
            Key key = each.getKey();
            Hold hold = each.getValue();
            // The game may have removed the system since, or switched it back itself.
            if (ended.test(hold)
                    && holds.remove(key, hold)
                    && Boolean.valueOf(!hold.before()).equals(read(loop, key))) {
                write(loop, key, hold.before());
                any = true;
            }
        }
        return any;
    }

    private static @Nullable Boolean read(LoopAccess loop, Key key) {
        return key.kind() == Kind.FEATURE
                ? loop.features().get(key.name())
                : loop.systems().stream()
                        .filter(system -> system.name().equals(key.name()))
                        .map(system -> key.kind() == Kind.SYSTEM ? system.enabled() : system.runsWhilePaused())
                        .findFirst()
                        .orElse(null);
    }

    private static void write(LoopAccess loop, Key key, boolean on) {
        switch (key.kind()) {
            case SYSTEM -> loop.setSystemEnabled(key.name(), on);
            case WHILE_PAUSED -> loop.setRunsWhilePaused(key.name(), on);
            case FEATURE -> loop.setFeatureEnabled(key.name(), on);
        }
    }
}
