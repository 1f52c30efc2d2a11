package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldDiscoveryHook;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entry point for an agent of any release. The agent finds this class by name and calls {@link #version} and
 * {@link #discover} by reflection, so their signatures and a {@link Port}'s messages hold only JDK types. Messages may
 * gain keys; any other change needs a new version.
 */
public final class Bridge {
    public static final int VERSION = 1;

    // A port references its world, so it is held weakly too. While it serves, the world holds it.
    private static final Map<WorldAccess, WeakReference<Port>> PORTS = new WeakHashMap<>();

    private Bridge() {}

    public static int version() {
        return VERSION;
    }

    /** Hands each world's port to the listener, once, on the world's thread as it next ticks. Null stops that. */
    public static void discover(@Nullable Consumer<UnaryOperator<Map<String, Object>>> listener) {
        WorldDiscoveryHook.listen(listener == null ? null : world -> announce(world, listener));
    }

    private static void announce(WorldAccess world, Consumer<UnaryOperator<Map<String, Object>>> listener) {
        try {
            listener.accept(portOf(world));
        } catch (Throwable e) {
            System.err.println("Espalier: cannot inspect the world \"" + world.name() + "\": " + e);
        }
    }

    /** The one port of a running world. */
    public static synchronized Port portOf(WorldAccess world) {
        WeakReference<Port> known = PORTS.get(world);
        Port port = known == null ? null : known.get();
        if (port == null) {
            port = new Port(world, true, () -> {});
            PORTS.put(world, new WeakReference<>(port));
        }
        return port;
    }

    /** A port for a world that no game runs. Its owner calls {@link Port#run} whenever {@code onWork} has run. */
    public static Port portOfFile(WorldAccess world, Runnable onWork) {
        return new Port(world, false, onWork);
    }
}
