package dev.espalier.inspector.internal.agent;

import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.inspector.internal.agent.hooks.HookInstallation;
import dev.espalier.inspector.internal.discovery.AttachRequest;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Detects each class loader that has an engine, now or later, and makes that engine report its worlds. */
final class EngineDetector implements ClassFileTransformer {
    /**
     * An engine that the agent knows.
     *
     * @param world the class whose presence identifies the engine
     * @param hooks its {@code EngineHooks}, below the agent's internal package; null for our own, which needs none
     */
    private record Known(
            String name, String world, @Nullable String hooks) {
        boolean is(@Nullable String className) {
            return className != null
                    && className.length() == world.length()
                    && className.replace('/', '.').equals(world);
        }
    }

    // Put together at run time, or relocation would turn it into the name of the agent's own copy.
    private static final String GAME_RUNTIME = String.join(".", "dev", "espalier", "ecs");
    private static final String INTERNAL = EngineDetector.class.getPackageName().replaceFirst("agent$", "");
    /** These are hooked as an engine is, but have no worlds of their own to list. */
    private static final String BOX2D = "box2d";

    private static final String MAPS = "Tiled maps";

    private static final Known TILED_MAPS =
            new Known(MAPS, "com.badlogic.gdx.maps.tiled.TiledMap", "gdx.maps.TiledMapHooks");

    /** A game loads {@code TiledMap} as it reads its first map, which is too late to hook that read. This comes earlier. */
    private static final String DESKTOP_APPLICATION = "com/badlogic/gdx/backends/lwjgl3/Lwjgl3Application";

    private static final List<Known> KNOWN = List.of(
            new Known("espalier", GAME_RUNTIME + ".World", null),
            new Known(BOX2D, "com.badlogic.gdx.physics.box2d.World", "engines.box2d.Box2dHooks"),
            TILED_MAPS,
            new Known("artemis", "com.artemis.World", "engines.artemis.ArtemisHooks"),
            new Known("ashley", "com.badlogic.ashley.core.Engine", "engines.ashley.AshleyHooks"),
            new Known("fleks", "com.github.quillraven.fleks.World", "engines.fleks.FleksHooks"),
            // These are hooked last, since they watch for a moment whether an ECS world ticks.
            new Known(RunningWorld.GDX, "com.badlogic.gdx.backends.lwjgl3.Lwjgl3Window", "gdx.Lwjgl3Hooks"),
            new Known(RunningWorld.GDX, "com.badlogic.gdx.backends.headless.HeadlessApplication", "gdx.HeadlessHooks"));

    private final Instrumentation instrumentation;
    private final Executor agentThread;
    private final Consumer<UnaryOperator<Map<String, Object>>> found;
    private final Set<Class<?>> met = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<Class<?>> bridges = Collections.newSetFromMap(new WeakHashMap<>());
    private final List<WeakReference<HookInstallation>> installations = new CopyOnWriteArrayList<>();
    private final Set<String> hooked = new TreeSet<>();
    private final List<String> problems = new ArrayList<>();

    /** {@code found} gets each world's port, on that world's thread. */
    EngineDetector(
            Instrumentation instrumentation, Executor agentThread, Consumer<UnaryOperator<Map<String, Object>>> found) {
        this.instrumentation = instrumentation;
        this.agentThread = agentThread;
        this.found = found;
    }

    void watch() {
        instrumentation.addTransformer(this, true);
        Class<?>[] classes = instrumentation.getAllLoadedClasses();
        for (Known engine : KNOWN) {
            for (Class<?> loaded : classes) {
                notice(engine, loaded.getName(), loaded.getClassLoader());
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null) {
            for (int i = 0; i < KNOWN.size(); i++) {
                notice(KNOWN.get(i), name, loader);
            }
            if (loader != null && DESKTOP_APPLICATION.equals(name)) {
                agentThread.execute(() -> meetIfPresent(TILED_MAPS, loader));
            }
            return null;
        }
        byte[] result = null;
        for (WeakReference<HookInstallation> each : installations) {
            HookInstallation installation = each.get();
            byte[] woven = installation == null ? null : installation.weave(redefined, result == null ? bytes : result);
            result = woven == null ? result : woven;
        }
        return result;
    }

    private void notice(Known engine, @Nullable String className, @Nullable ClassLoader loader) {
        if (engine.is(className)) {
            agentThread.execute(() -> meet(engine, loader));
        }
    }

    /** A game that was shrunk may lack the class. */
    private void meetIfPresent(Known engine, ClassLoader loader) {
        if (loader.getResource(engine.world().replace('.', '/') + ".class") != null) {
            meet(engine, loader);
        }
    }

    private void meet(Known engine, @Nullable ClassLoader loader) {
        try {
            Class<?> world = Class.forName(engine.world(), false, loader);
            if (met.add(world)) {
                if (engine.hooks() == null) {
                    listenTo(loader);
                } else {
                    hook(world, INTERNAL + engine.hooks());
                }
                if (!engine.name().equals(BOX2D) && !engine.name().equals(MAPS)) {
                    hooked.add(engine.name());
                    System.setProperty(AttachRequest.ENGINES, String.join(",", hooked));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError e) {
            reportProblem(engine.name(), e);
        }
    }

    private void reportProblem(String engine, Throwable fault) {
        String problem = "cannot inspect " + engine + ": " + AgentSession.explain(fault);
        problems.add(problem);
        System.err.println("Espalier: " + problem);
    }

    private void listenTo(@Nullable ClassLoader loader) {
        try {
            Class<?> bridge = Class.forName(GAME_RUNTIME + ".internal.bridge.Bridge", true, loader);
            Object version = bridge.getMethod("version").invoke(null);
            if (!Integer.valueOf(Bridge.VERSION).equals(version)) {
                throw new IllegalStateException("the game's runtime has bridge version " + version
                        + " and this agent has " + Bridge.VERSION + "; use the agent of the game's release");
            }
            discover(bridge, found);
            bridges.add(bridge);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the game's copy of the runtime has no bridge; was it shrunk?", e);
        }
    }

    private static void discover(Class<?> bridge, @Nullable Consumer<?> listener) throws ReflectiveOperationException {
        bridge.getMethod("discover", Consumer.class).invoke(null, listener);
    }

    private void hook(Class<?> world, String hooks)
            throws ReflectiveOperationException, UnmodifiableClassException, InterruptedException {
        String name = world.getName();
        HookInstallation installation = new HookInstallation(
                instrumentation,
                world,
                hooks,
                agentThread,
                fault -> agentThread.execute(() -> reportProblem(name, fault)));

        Bridge.discover(found);
        installations.add(new WeakReference<>(installation));
        installation.hook();
    }

    AttachRequest.Outcome outcome() {
        return new AttachRequest.Outcome(List.copyOf(hooked), List.copyOf(problems));
    }

    /** Removes the hooks. Call it only after the agent's thread has ended. */
    void leave() throws InterruptedException {
        try {
            Bridge.discover(null);
            for (Class<?> bridge : bridges) {
                discover(bridge, null);
            }
            for (WeakReference<HookInstallation> each : installations) {
                HookInstallation installation = each.get();
                if (installation != null) {
                    installation.unhook();
                }
            }
        } catch (ReflectiveOperationException | UnmodifiableClassException e) {
            throw new IllegalStateException("a hook could not be taken out: " + e, e);
        } finally {
            System.clearProperty(AttachRequest.ENGINES);
            instrumentation.removeTransformer(this);
        }
    }
}
