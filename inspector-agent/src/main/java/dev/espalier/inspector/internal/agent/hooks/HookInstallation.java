package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Installs and removes the hooks in one copy of one engine. The generated hook class (the socket) holds this object, so
 * other code can hold it weakly and keep none of the game's class loaders alive.
 */
public final class HookInstallation {
    private static final String SOCKET = ".EspalierSocket";
    private static final long LAST_FRAME_MILLIS = 300;

    private final Instrumentation instrumentation;
    private final DiscoveredWorlds worlds;
    private final EngineHooks hooks;
    private final List<HookSite> sites;
    private final List<HookSite> onDemandSites;
    private final HookWeaver weaver;
    private final Set<Class<?>> subclasses =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final Queue<Class<?>> waiting = new ConcurrentLinkedQueue<>();
    private volatile boolean active = true;
    private volatile boolean onDemand;

    /**
     * Loads the adapter and defines the socket. Nothing calls it before {@link #hook}.
     *
     * @param engine any class of the engine
     * @param hooksClass the name of its {@link EngineHooks}
     * @param faults receives the first failure in a hook, on the game's thread
     */
    public HookInstallation(
            Instrumentation instrumentation,
            Class<?> engine,
            String hooksClass,
            Executor agentThread,
            Consumer<Throwable> faults)
            throws ReflectiveOperationException {
        this.instrumentation = instrumentation;
        worlds = new DiscoveredWorlds(
                faults,
                type -> {
                    waiting.add(type);
                    agentThread.execute(this::hookSubclasses);
                },
                instrumentation::getAllLoadedClasses);
        ForeignWorld.preload();
        ClassLoader loader =
                new AdapterLoader(hooksClass.substring(0, hooksClass.lastIndexOf('.')), engine.getClassLoader());
        open(engine.getModule(), Set.of(loader.getUnnamedModule(), HookInstallation.class.getModule()));
        hooks = loader.loadClass(hooksClass)
                .asSubclass(EngineHooks.class)
                .getConstructor()
                .newInstance();
        sites = hooks.sites(worlds);
        onDemandSites = hooks.onDemandSites();
        List<HookSite> all =
                Stream.concat(sites.stream(), onDemandSites.stream()).toList();
        weaver = new HookWeaver(engine.getPackageName() + SOCKET, all);
        BiPredicate<Object, Object> holdsThis = (self, argument) -> active;
        Object[] listeners = Stream.concat(all.stream().map(HookSite::listener), Stream.of(holdsThis))
                .toArray(BiPredicate<?, ?>[]::new);
        socket(engine).getField(HookWeaver.LISTENERS).set(null, listeners);
    }

    private void open(Module engine, Set<Module> to) {
        if (engine.isNamed()) {
            Map<String, Set<Module>> all =
                    engine.getPackages().stream().collect(Collectors.toMap(name -> name, name -> to));
            instrumentation.redefineModule(engine, Set.of(), Map.of(), all, Set.of(), Map.of());
        }
    }

    /** A class cannot be unloaded alone, so the socket of an earlier attach is used again. */
    private Class<?> socket(Class<?> engine) throws IllegalAccessException {
        try {
            return Class.forName(engine.getPackageName() + SOCKET, false, engine.getClassLoader());
        } catch (ClassNotFoundException first) {
            return MethodHandles.privateLookupIn(engine, MethodHandles.lookup()).defineClass(weaver.socketClass());
        }
    }

    /** For a transformer: a class that is being retransformed, with the hooks in; null to leave it. */
    public byte @Nullable [] weave(Class<?> type, byte[] bytes) {
        return active ? weaver.weave(type, bytes, sites.size() + (onDemand ? onDemandSites.size() : 0)) : null;
    }

    /** Installs all the hooks, or none. A transformer must be passing classes to {@link #weave}. */
    public void hook() throws UnmodifiableClassException, InterruptedException {
        retransform();
        List<HookSite> missed = weaver.missed(sites.size());
        if (!missed.isEmpty()) {
            unhook();
            throw new IllegalStateException(
                    missed.get(0).owner().getName() + "." + missed.get(0).method()
                            + " is not as expected: this version of the engine is not supported, or was shrunk");
        }
        List<Class<?>> bases = Stream.concat(
                        Stream.of(sites.get(0)),
                        sites.stream().filter(site -> site.place().isInSubclasses()))
                .<Class<?>>map(HookSite::owner)
                .distinct()
                .toList();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (bases.stream().anyMatch(base -> base.isAssignableFrom(loaded))) {
                waiting.add(loaded);
            }
        }
        hookSubclasses();
        OnDemandHooks.add(this);
    }

    void setOnDemand(boolean wanted) throws UnmodifiableClassException {
        if (onDemand != wanted && !onDemandSites.isEmpty()) {
            onDemand = wanted;
            try {
                retransform(ownersOf(onDemandSites));
            } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
                // No class has changed.
                onDemand = !wanted;
                throw e;
            }
            if (!wanted) {
                hooks.demandEnded();
            }
        }
    }

    /** Hooks the waiting classes and their superclasses. Each retransformation stops the game, so they go together. */
    private void hookSubclasses() {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> type = waiting.poll(); type != null; type = waiting.poll()) {
            for (Class<?> at = type; active && at != null; at = at.getSuperclass()) {
                if (!subclasses.contains(at) && isConcerned(at) && subclasses.add(at)) {
                    found.add(at);
                }
            }
        }
        try {
            if (!found.isEmpty()) {
                retransform(found.stream());
            }
        } catch (UnmodifiableClassException | LinkageError oneOfThem) {
            found.forEach(this::hookAlone);
        }
    }

    private boolean isConcerned(Class<?> type) {
        try {
            return instrumentation.isModifiableClass(type) && weaver.concerns(type);
        } catch (LinkageError e) {
            reportUnhooked(type, e);
            return false;
        }
    }

    private void hookAlone(Class<?> type) {
        try {
            instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | LinkageError e) {
            subclasses.remove(type);
            reportUnhooked(type, e);
        }
    }

    /** Any other class only goes without naming its entity in a crash. */
    private void reportUnhooked(Class<?> type, Throwable cause) {
        if (sites.get(0).owner().isAssignableFrom(type)) {
            System.err.println("Espalier: " + type.getName()
                    + " cannot be hooked, so its world is found only if it calls the engine's own loop: " + cause);
        }
    }

    /** Restores the engine's original bytecode. */
    public void unhook() throws UnmodifiableClassException, InterruptedException {
        try {
            OnDemandHooks.remove(this);
            worlds.leave(LAST_FRAME_MILLIS);
        } finally {
            active = false;
            hooks.leave();
            hooks.demandEnded();
            retransform();
        }
    }

    private void retransform() throws UnmodifiableClassException {
        Stream<Class<?>> owners = Stream.concat(ownersOf(sites), ownersOf(onDemand ? onDemandSites : List.of()));
        retransform(Stream.concat(owners, List.copyOf(subclasses).stream()));
    }

    private void retransform(Stream<Class<?>> classes) throws UnmodifiableClassException {
        instrumentation.retransformClasses(classes.distinct().toArray(Class<?>[]::new));
    }

    private static Stream<Class<?>> ownersOf(List<HookSite> some) {
        return some.stream().map(HookSite::owner);
    }
}
