package dev.espalier.ecs.internal.access;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets an agent find worlds that nobody handed to it. Holds no world. */
public final class WorldDiscoveryHook {
    private static volatile @Nullable Consumer<WorldAccess> listener;

    private WorldDiscoveryHook() {}

    /**
     * From now on each world announces itself to this listener once, on its own thread, as it next ticks. Any thread.
     */
    public static void listen(@Nullable Consumer<WorldAccess> newListener) {
        listener = newListener;
    }

    public static @Nullable Consumer<WorldAccess> listener() {
        return listener;
    }
}
