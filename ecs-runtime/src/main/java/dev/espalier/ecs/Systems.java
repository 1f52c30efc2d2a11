package dev.espalier.ecs;

import dev.espalier.ecs.ScheduledSystem.Handler;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.SystemWatcher;
import dev.espalier.ecs.internal.core.scan.ActiveScans;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.world.ChangeClock;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's systems. Each type of message has its own schedule, made of the systems that handle it, so a game can
 * have an update, a fixed step and a render by dispatching three types.
 */
@Opaque
public final class Systems {
    // Without this check, stepping would stop at every system a second time.
    private static final ClassValue<Boolean> HAS_POST_UPDATE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("postUpdate", World.class).getDeclaringClass() != WorldSystem.class;
            } catch (NoSuchMethodException | LinkageError e) {
                return true;
            }
        }
    };

    private final World world;
    private final SystemInjector injector;
    private final List<ScheduledSystem> added = new ArrayList<>();
    private final Map<String, Feature> features = new HashMap<>();
    private final IdentityHashMap<Class<?>, Handler[]> schedules = new IdentityHashMap<>();
    private List<ScheduledSystem> ordered = List.of();

    @SuppressWarnings("UnnecessaryLambda") // Kept, so that a frame allocates nothing.
    private final Supplier<List<?>> allSystems =
            () -> ordered.stream().map(scheduled -> scheduled.system).toList();

    private final List<Map.Entry<ScheduledSystem, String>> expected = new ArrayList<>();
    private boolean anyNew;
    private int depth;

    /** Where the exception that is on its way out of nested dispatches came from. */
    private @Nullable GameCrash nestedCrash;

    /** Notified of each handler and post-update. Its end is reported after its deferred changes, even if it failed. */
    @Nullable
    SystemWatcher watcher;

    Systems(World world) {
        this.world = world;
        this.injector = new SystemInjector(world);
    }

    /** Offers a service, or any shared object, to the {@link Injected} fields that are declared as this type. */
    public <T> Systems provide(Class<T> type, T service) {
        return provide(type, "", service);
    }

    /** Offers one of several objects of a type, to the {@link Injected} fields that give this name. */
    public <T> Systems provide(Class<T> type, String name, T service) {
        injector.provide(type, name, service);
        return this;
    }

    /** Adds a system under its class's simple name, followed by a number if that is taken. */
    public ScheduledSystem add(WorldSystem system) {
        Class<?> type = system.getClass();
        String base = type.isHidden() || type.isAnonymousClass() ? "System" : type.getSimpleName();
        String name = base;
        for (int number = 2; find(name) != null; number++) {
            name = base + " " + number;
        }
        return add(name, system);
    }

    /** Adds a system under a name that no other has. */
    public ScheduledSystem add(String name, WorldSystem system) {
        if (find(name) != null) {
            throw new EcsException(EcsException.Reason.ALREADY_PRESENT, "a system is already named \"" + name + "\"");
        }
        ScheduledSystem scheduled = new ScheduledSystem(this, name, system);
        injector.start(scheduled);
        system.subscribe(world, new WorldSystem.Inbox(scheduled, world.registry()));
        added.add(scheduled);
        reorder(() -> added.remove(scheduled));
        anyNew = true;
        return scheduled;
    }

    /** Adds a system that is one handler. */
    public <M> ScheduledSystem add(String name, Class<M> message, Consumer<? super M> handler) {
        return add(name, (sameWorld, inbox) -> inbox.on(message, handler));
    }

    public @Nullable ScheduledSystem find(String name) {
        return added.stream()
                .filter(system -> system.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Every system, in run order. */
    public List<ScheduledSystem> all() {
        return ordered;
    }

    /** The feature of this name, which starts enabled. */
    public Feature feature(String name) {
        return features.computeIfAbsent(name, Feature::new);
    }

    void reorder(Runnable takeBack) {
        try {
            ordered = SystemSorter.of(added);
        } catch (EcsException e) {
            takeBack.run();
            throw e;
        }
        forgetSchedules();
    }

    /** Notes the name of a system that another is ordered by. */
    void expect(ScheduledSystem by, String name) {
        if (find(name) == null) {
            expected.add(Map.entry(by, name));
            anyNew = true;
        }
    }

    private void requireExpected() {
        expected.removeIf(entry -> entry.getKey().removed || find(entry.getValue()) != null);
        for (Map.Entry<ScheduledSystem, String> entry : expected) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    entry.getKey() + " is ordered by \"" + entry.getValue()
                            + "\", but no system has that name; the systems are " + ordered);
        }
    }

    void forgetSchedules() {
        schedules.clear();
    }

    void remove(ScheduledSystem system) {
        if (added.remove(system)) {
            system.removed = true;
            reorder(() -> {});
            if (system.initialised) {
                system.system.destroy(world);
            }
        }
    }

    void removeAll() {
        List<ScheduledSystem> all = ordered;
        for (int i = all.size() - 1; i >= 0; i--) {
            remove(all.get(i));
        }
    }

    /** A message that no system handles starts none, since a game may send events while it is still setting up. */
    void dispatch(Object message) {
        Handler[] schedule = scheduleOf(message.getClass());
        if (schedule.length == 0) {
            return;
        }
        if (anyNew) {
            initialise();
            schedule = scheduleOf(message.getClass());
        }
        // Inside a system or an iteration, deferred changes wait until the outermost one ends.
        boolean outermost = depth == 0 && !world.local().scans().anyOpen();
        boolean first = true;

        depth++;
        try {
            for (Handler handler : schedule) {
                ScheduledSystem scheduled = handler.system();
                if (scheduled.mayRun(world.isPaused()) && scheduled.system.isActive(world)) {
                    scheduled.ranThisFrame = true;
                    SystemWatcher told = watcher;
                    if (told != null && first) {
                        told.before(scheduled.name());
                    } else if (told != null) {
                        told.next(scheduled.name());
                    }
                    first = false;
                    try {
                        beforeSystem(scheduled);
                        run(handler, message);
                        if (outermost) {
                            world.settle();
                        }
                    } catch (RuntimeException | Error e) {
                        if (!outermost) {
                            nestedCrash = crashOf(scheduled.name(), e);
                            throw e;
                        } else if (!absorb(scheduled.system, scheduled.name(), e)) {
                            throw e;
                        }
                    } finally {
                        notifyEnd(told, scheduled);
                    }
                }
            }
        } finally {
            depth--;
            if (outermost) {
                nestedCrash = null;
                // A system that threw may have left a cursor open, which would lock its pools.
                world.local().scans().closeAll();
            }
        }
    }

    private void beforeSystem(ScheduledSystem scheduled) {
        scans().setStoppedAt(HandleBits.NONE);
        world.local().loop().crashes().beforeSystem(scheduled.system, allSystems);
    }

    /** Whether the inspector keeps an exception from the game, so that the frame goes on. */
    private boolean absorb(Object thrower, @Nullable String system, Throwable thrown) {
        // A cursor that was left open tells its entity as it closes.
        scans().closeAll();
        return world.local().loop().crashes().absorb(thrower, crashOf(system, thrown), () -> {});
    }

    private GameCrash crashOf(@Nullable String system, Throwable thrown) {
        GameCrash inner = nestedCrash;
        return inner != null && inner.thrown().equals(thrown)
                ? inner
                : new GameCrash(system, scans().stoppedAt(), thrown);
    }

    ActiveScans scans() {
        return world.local().scans();
    }

    private static void notifyEnd(@Nullable SystemWatcher told, ScheduledSystem system) {
        if (told != null) {
            told.after(system.name());
        }
    }

    private void run(Handler handler, Object message) {
        ChangeClock clock = world.local().clock();
        long outer = clock.enter(handler.lastRun().stamp);
        String outerSystem = trace(handler.system().name());
        try {
            handler.action().accept(message);
        } finally {
            handler.lastRun().stamp = clock.leave(outer);
            var unused = trace(outerSystem);
        }
    }

    private @Nullable String trace(@Nullable String system) {
        return slots().lookups == null ? null : ((FrameLoop) world.local().loop()).traceSystem(system);
    }

    SlotAllocator slots() {
        return world.local().slots();
    }

    private Handler[] scheduleOf(Class<?> type) {
        Handler[] schedule = schedules.get(type);
        if (schedule == null) {
            schedule = ordered.stream()
                    .flatMap(system -> system.handlers.stream())
                    .filter(handler -> handler.type().isAssignableFrom(type))
                    .toArray(Handler[]::new);
            schedules.put(type, schedule);
        }
        return schedule;
    }

    void endFrame() {
        if (depth > 0) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "tick ends a frame, so call it from the game's loop, not a system");
        }
        try {
            scans().setStoppedAt(HandleBits.NONE);
            initialise();
            world.settle();
        } catch (RuntimeException | Error e) {
            if (!absorb(this, null, e)) {
                throw e;
            }
        }
        List<ScheduledSystem> all = ordered;
        for (int i = 0; i < all.size(); i++) {
            ScheduledSystem scheduled = all.get(i);
            if (scheduled.ranThisFrame && !scheduled.removed) {
                scheduled.ranThisFrame = false;
                SystemWatcher told =
                        watcher != null && HAS_POST_UPDATE.get(scheduled.system.getClass()) ? watcher : null;
                if (told != null) {
                    told.before(scheduled.name());
                }
                String outerSystem = trace(scheduled.name());
                try {
                    beforeSystem(scheduled);
                    scheduled.system.postUpdate(world);
                    world.settle();
                } catch (RuntimeException | Error e) {
                    if (!absorb(scheduled.system, scheduled.name(), e)) {
                        throw e;
                    }
                } finally {
                    var unused = trace(outerSystem);
                    notifyEnd(told, scheduled);
                }
            }
        }
    }

    void initialise() {
        while (anyNew) {
            anyNew = false;
            try {
                start(ordered.stream().filter(system -> !system.initialised).toList());
                if (!anyNew) {
                    requireExpected();
                }
            } catch (RuntimeException | Error e) {
                // The systems that were not reached are initialised at the next dispatch or tick.
                anyNew = true;
                throw e;
            }
            if (depth == 0 && !world.local().scans().anyOpen()) {
                world.settle();
            }
        }
    }

    private void start(List<ScheduledSystem> fresh) {
        for (ScheduledSystem system : fresh) {
            if (!system.preInitialised && !system.removed) {
                system.preInitialised = true;
                system.system.preInit(world);
            }
        }
        injector.finish(fresh.stream().filter(system -> !system.removed).toList());
        for (ScheduledSystem system : fresh) {
            if (!system.initialised && !system.removed) {
                system.initialised = true;
                system.system.init(world);
            }
        }
    }
}
