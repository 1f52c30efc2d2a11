package dev.espalier.inspector;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.inspector.internal.agent.SharedServer;
import dev.espalier.inspector.internal.discovery.InspectorOffSwitch;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/**
 * Serves one world to the editor and the {@code espalier} command, on this machine and to this user only.
 *
 * <pre>{@code
 * World world = new World();
 * Inspector.attach(world);
 * }</pre>
 *
 * <p>Requests touch the world only at the end of {@code world.tick()}, or in {@link #poll}. The inspector keeps neither
 * the world from being collected nor the JVM from exiting, so there is no need to keep or close it. Closing the world
 * stops serving it.
 *
 * <p>While the system property {@code espalier.inspector} is {@code false}, {@code attach} opens no socket, starts no
 * thread and writes no file.
 */
public final class Inspector implements AutoCloseable {
    private static final Map<World, Inspector> ATTACHED = new WeakHashMap<>();

    private final WeakReference<WorldAccess> world;
    private final String url;
    private final Runnable stop;

    private Inspector(WorldAccess world, String url, Runnable stop) {
        this.world = new WeakReference<>(world);
        this.url = url;
        this.stop = stop;
    }

    /** Serves a world with the default options; see {@link #attach(World, Options)}. */
    public static Inspector attach(World world) {
        return attach(world, Options.defaults());
    }

    /**
     * Serves a world. Any thread. The first call in a JVM starts the server, which takes a moment.
     *
     * <p>A world that is served already keeps its inspector and its options, except that it can be made read-only. If
     * the server cannot start, this prints why on {@code System.err} and returns an inspector that serves nothing.
     */
    public static Inspector attach(World world, Options options) {
        WorldAccess access = WorldInternals.inside(Objects.requireNonNull(world, "world"));
        ServingOptions serving = options.serving;
        if (InspectorOffSwitch.isSetIn(System.getProperties())) {
            return idle(access);
        }
        synchronized (ATTACHED) {
            try {
                Map<?, ?> served = SharedServer.serve(Bridge.portOf(access), serving);
                Runnable stop = Port.field(served, "close", Runnable.class);
                Inspector known = ATTACHED.get(world);
                // A world that was closed and is attached again is served anew.
                if (known == null || !known.stop.equals(stop)) {
                    known = new Inspector(access, Port.field(served, "url", String.class), stop);
                    ATTACHED.put(world, known);
                }
                return known;
            } catch (RuntimeException | LinkageError e) {
                System.err.println("Espalier: the inspector could not start, and the game runs without it: " + e);
                return idle(access);
            }
        }
    }

    private static Inspector idle(WorldAccess world) {
        return new Inspector(world, "", () -> {});
    }

    /**
     * Where the world is served, or the empty string if the inspector is turned off or could not start. The url holds
     * a secret: whoever has it, on this machine, can read and edit the world. Any thread.
     */
    public String url() {
        return url;
    }

    /**
     * Serves waiting requests now, for a loop that does not call {@code world.tick()}. Call it on the world's thread,
     * between systems. It never throws, and with nothing waiting it allocates nothing.
     */
    public void poll() {
        WorldAccess access = world.get();
        if (access != null) {
            access.loop().sync();
        }
    }

    /** Stops serving the world, and ends any pause that a client made. Any thread; closing again does nothing. */
    @Override
    public void close() {
        synchronized (ATTACHED) {
            ATTACHED.values().remove(this);
            stop.run();
        }
    }

    /** How a world is served. Immutable: each method gives a changed copy. */
    public static final class Options {
        private final ServingOptions serving;

        private Options(ServingOptions serving) {
            this.serving = serving;
        }

        /** Writable, under the world's own name, with a budget of 1 ms and a timeout of 5 s. */
        public static Options defaults() {
            return new Options(ServingOptions.DEFAULTS);
        }

        /** Refuses every edit, action, graft, pause and system switch. */
        public Options readOnly() {
            return new Options(serving.withReadOnly(true));
        }

        /** The name that tools list. If another world of this JVM has it, {@code -2} or the like is added. */
        public Options name(String name) {
            return new Options(serving.withName(Objects.requireNonNull(name, "name")));
        }

        /**
         * How long reads may take in one frame; longer ones go on in the next.
         *
         * @throws IllegalArgumentException unless it is above zero and at most a year
         */
        public Options budget(Duration budget) {
            return new Options(serving.withBudget(budget));
        }

        /**
         * How long a request waits for the world to tick or poll before it fails.
         *
         * @throws IllegalArgumentException unless it is above zero and at most a year
         */
        public Options timeout(Duration timeout) {
            return new Options(serving.withTimeout(timeout));
        }
    }
}
