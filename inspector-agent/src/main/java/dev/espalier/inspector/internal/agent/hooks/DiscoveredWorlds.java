package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worlds that one engine's hooks have seen tick, held weakly. Agent failures never reach the game from here. */
public final class DiscoveredWorlds {
    private static final class Seen extends WeakReference<ForeignWorld> {
        Seen(ForeignWorld world) {
            super(world);
        }
    }

    private final Consumer<Throwable> faults;
    private final Consumer<Class<?>> newClasses;
    private final Supplier<Class<?>[]> loadedClasses;
    private final Set<Class<?>> metClasses =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final AtomicBoolean failed = new AtomicBoolean();
    private volatile Seen[] seen = {};
    private volatile boolean leaving;

    /** {@code faults} receives the first failure, on the game's thread. */
    DiscoveredWorlds(Consumer<Throwable> faults, Consumer<Class<?>> newClasses, Supplier<Class<?>[]> loadedClasses) {
        this.loadedClasses = loadedClasses;
        this.faults = faults;
        this.newClasses = newClasses;
    }

    /** The world that this engine object belongs to, if it has ticked. Allocates nothing. */
    public @Nullable ForeignWorld find(Object part) {
        for (Seen each : seen) {
            ForeignWorld world = each.get();
            if (world != null && world.adapter().owns(part)) {
                return world;
            }
        }
        return null;
    }

    /** The first world whose adapter passes a test. */
    public @Nullable ForeignWorld findBy(Predicate<EngineAdapter> test) {
        return Arrays.stream(seen)
                .map(Seen::get)
                .filter(world -> world != null && test.test(world.adapter()))
                .findFirst()
                .orElse(null);
    }

    /** The engine has ended a frame of this world, which {@code adapter} adapts if it is the first. */
    public void frameEnded(Object engineWorld, BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter) {
        try {
            ForeignWorld world = follow(engineWorld, adapter);
            if (world != null) {
                world.endFrame();
                EcsFrames.count(world);
            }
        } catch (Throwable e) {
            report(e);
        }
    }

    /** The world of this engine object, adapted if it is new. While the agent detaches, leaves it and gives null. */
    public @Nullable ForeignWorld follow(
            Object engineWorld, BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter) {
        ForeignWorld world = find(engineWorld);
        if (world == null) {
            world = failed.get() ? null : adopt(engineWorld, adapter);
        }
        if (world != null && leaving) {
            forget(world);
            world.leave();
            return null;
        }
        return world;
    }

    /** Whether a system runs now. {@code wantsToRun} is the system's own answer, and what it throws passes through. */
    public boolean admits(Object part, Object system, Predicate<Object> wantsToRun) {
        ForeignWorld world = leaving ? null : find(part);
        if (world == null) {
            return wantsToRun.test(system);
        }
        world.loop().raiseDeferred();
        met(system.getClass());
        if (!world.loop().mayRun(system) || !wantsToRun.test(system)) {
            return false;
        }
        world.loop().starting(system);
        return true;
    }

    /** Whether a debugger wants to hear of components that come and go. Allocates nothing. */
    public boolean areObserved() {
        for (Seen each : seen) {
            ForeignWorld world = each.get();
            if (world != null && world.entityTable().isObserved()) {
                return true;
            }
        }
        return false;
    }

    /** Passes {@link ForeignEntityTable#changing} to the world that {@link EngineAdapter#slotOfLookup} finds. */
    public void changing(Object source, int id, @Nullable Class<?> type) {
        try {
            for (Seen each : seen) {
                ForeignWorld world = each.get();
                int slot = world != null && world.entityTable().isObserved()
                        ? world.adapter().slotOfLookup(source, id)
                        : -1;
                if (world != null && slot >= 0) {
                    world.entityTable().changing(slot, type);
                }
            }
        } catch (Throwable e) {
            report(e);
        }
    }

    /** The listener of a {@link HookSite#guard}. */
    public boolean guard(@Nullable Object part, Object system, @Nullable Object thrown) {
        ForeignWorld world = leaving || part == null ? null : find(part);
        if (thrown instanceof Throwable fault) {
            return absorbs(part, system, fault);
        }
        met(system.getClass());
        return world == null || world.loop().enters(system);
    }

    /** Whether what a system threw, or with null the engine's frame, is kept from the game. */
    public boolean absorbs(@Nullable Object part, @Nullable Object system, Throwable thrown) {
        try {
            ForeignWorld world = leaving || part == null ? null : find(part);
            boolean absorbed = world != null && world.loop().absorbs(system, thrown);
            if (absorbed) {
                EcsFrames.countAbsorbed();
            }
            return absorbed;
        } catch (Throwable e) {
            report(e);
            return false;
        }
    }

    /** An object of this class is in use. If it replaces the engine's loop or processes entities, it needs hooks too. */
    public void met(Class<?> engineClass) {
        if (metClasses.add(engineClass)) {
            newClasses.accept(engineClass);
        }
    }

    /** Every class that the JVM has loaded. This is slow, so keep it off the game's thread. */
    public Class<?>[] loadedClasses() {
        return loadedClasses.get();
    }

    /** The game is done with this world. */
    public void closed(Object engineWorld) {
        try {
            ForeignWorld world = find(engineWorld);
            if (world != null) {
                world.loop().close();
            }
        } catch (Throwable e) {
            report(e);
        }
    }

    /** Notes a fault that a hook caught. */
    public void report(Throwable fault) {
        if (!failed.getAndSet(true)) {
            faults.accept(fault);
        }
    }

    private synchronized @Nullable ForeignWorld adopt(
            Object engineWorld, BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter) {
        if (leaving) {
            return null;
        }
        ForeignWorld world = ForeignWorld.following(entityTable -> adapter.apply(engineWorld, entityTable));
        seen = Stream.concat(Arrays.stream(seen).filter(each -> !each.refersTo(null)), Stream.of(new Seen(world)))
                .toArray(Seen[]::new);
        world.adapter().systems().forEach(system -> met(system.getClass()));
        return world;
    }

    private synchronized void forget(ForeignWorld world) {
        seen = Arrays.stream(seen)
                .filter(each -> !each.refersTo(world) && !each.refersTo(null))
                .toArray(Seen[]::new);
        notifyAll();
    }

    /** Lets each world that ticks within this time clean up on its own thread, and then releases the others. */
    synchronized void leave(long millis) throws InterruptedException {
        leaving = true;
        long end = System.nanoTime() + millis * 1_000_000;
        try {
            for (long left = millis; seen.length > 0 && left > 0; left = (end - System.nanoTime()) / 1_000_000) {
                wait(left);
            }
        } finally {
            Arrays.stream(seen).map(Seen::get).filter(Objects::nonNull).forEach(ForeignWorld::abandon);
            seen = new Seen[0];
        }
    }
}
