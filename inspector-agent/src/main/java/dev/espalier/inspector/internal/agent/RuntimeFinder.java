package dev.espalier.inspector.internal.agent;

import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.inspector.internal.link.Daemons;
import dev.espalier.inspector.internal.link.Serving;
import dev.espalier.inspector.internal.server.Server;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Notices each class loader that loads the runtime, and asks that copy's bridge for its worlds. Changes no class. */
final class RuntimeFinder implements ClassFileTransformer {
    // Put together at run time, or relocation would turn them into the names of the agent's own copies.
    private static final String GAME_WORLD = String.join("/", "dev", "espalier", "ecs", "World");
    private static final String GAME_BRIDGE =
            String.join(".", "dev", "espalier", "ecs", "internal", "bridge", "Bridge");

    private final Serving how;

    /** Work for the agent's thread, since neither a class being loaded nor a frame should wait for it. */
    private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();

    private RuntimeFinder(Serving how) {
        this.how = how;
    }

    static void install(Instrumentation instrumentation, Serving how) {
        RuntimeFinder finder = new RuntimeFinder(how);
        Daemons.thread("agent", finder::run).start();
        instrumentation.addTransformer(finder);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null && GAME_WORLD.equals(name)) {
            work.add(() -> listenTo(loader));
        }
        return null;
    }

    private void run() {
        while (true) {
            try {
                work.take().run();
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException | Error e) {
                System.err.println("Espalier: the agent cannot serve a world, and the game runs without it: " + e);
            }
        }
    }

    private void listenTo(@Nullable ClassLoader loader) {
        try {
            Class<?> bridge = Class.forName(GAME_BRIDGE, true, loader);
            Object version = bridge.getMethod("version").invoke(null);
            if (!Integer.valueOf(Bridge.VERSION).equals(version)) {
                throw new IllegalStateException("the game's runtime has bridge version " + version
                        + " and this agent has " + Bridge.VERSION + "; use the agent of the game's release");
            }
            Consumer<UnaryOperator<Map<String, Object>>> found =
                    port -> work.add(() -> Server.serve(port, how.toMessage()));
            bridge.getMethod("discover", Consumer.class).invoke(null, found);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the game's copy of the runtime has no bridge; was it shrunk?", e);
        }
    }
}
