package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.SystemWatcher;
import dev.espalier.ecs.internal.access.WorkTrace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Controls another engine's game loop. A pause skips each system as it comes up, and does not disable any. */
public final class ForeignLoop extends FrameLoop {
    /** Words in the names of the systems that keep a window alive, which by default run during a pause. */
    private static final Pattern KEEPS_WINDOW_ALIVE = Pattern.compile("Render|Draw|Paint|Display|Screen|Viewport"
            + "|Camera|Input|(Stage|Hud|HUD|Gui|GUI|Ui|(?<![A-Z])UI)(?![a-z])");

    private static final ClassValue<Boolean> SPARED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> system) {
            return KEEPS_WINDOW_ALIVE.matcher(EngineReflection.labelOf(system)).find() || DrawingScan.onlyDraws(system);
        }
    };

    private final EngineAdapter adapter;
    private final Consumer<Class<?>> noteClass;
    private final Supplier<List<?>> allSystems;
    private final ForeignComponentClasses classes;

    private final IdentityHashMap<Object, Boolean> whilePaused = new IdentityHashMap<>();
    private final Set<Object> switchedOff = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, String> watchedNames = new IdentityHashMap<>();
    private @Nullable SystemWatcher watcher;
    private @Nullable String running;
    private @Nullable Object admitted;
    private boolean midFrame;
    private @Nullable GameCrash deferred;
    private @Nullable EntityAccess entities;

    ForeignLoop(EngineAdapter adapter, ForeignComponentClasses classes) {
        this.adapter = adapter;
        this.classes = classes;
        noteClass = classes::note;
        allSystems = adapter::systems;
    }

    @Override
    public List<?> systemObjects() {
        return adapter.systems();
    }

    /** Asked before the engine asks the system itself, since that may use up the system's interval. */
    public boolean mayRun(Object system) {
        endSystem();
        if (isFrozen() && !runsWhilePaused(system)) {
            return false;
        }
        // A system can be written so that it ignores being disabled.
        return switchedOff.isEmpty() || !switchedOff.contains(system) || adapter.isEnabled(system);
    }

    /** The system is about to run. It counts as running until the next one comes up, or the frame ends. */
    public void starting(Object system) {
        admitted = system;
        crashes().beforeSystem(system, allSystems);
        SystemWatcher current = watcher;
        if (current != null) {
            String name = listedName(system);
            running = name;
            adapter.catchUp(noteClass);
            boolean first = !midFrame;
            midFrame = true;
            if (first) {
                current.before(name);
            } else {
                current.next(name);
            }
        }
        if (isTraced()) {
            var unused = traceSystem(listedName(system));
        }
    }

    private String listedName(Object system) {
        if (!watchedNames.containsKey(system)) {
            watchedNames.clear();
            byName().forEach((name, each) -> watchedNames.put(each, name));
            watchedNames.putIfAbsent(system, nameOf(system));
        }
        return watchedNames.getOrDefault(system, "");
    }

    /** A libGDX application's trace begins inside its {@code render} system. */
    @Override
    public void trace(@Nullable WorkTrace trace) {
        super.trace(trace);
        if (trace != null && admitted != null) {
            var unused = traceSystem(listedName(admitted));
        } else if (trace == null && watcher == null) {
            watchedNames.clear();
        }
    }

    /** Whether a system that is being called runs. A game's own loop may not have asked {@link #mayRun} first. */
    public boolean enters(Object system) {
        if (system != admitted) {
            if (!mayRun(system)) {
                return false;
            }
            starting(system);
        }
        return true;
    }

    /** Whether what was thrown is swallowed instead of reaching the game. With no system, the last one is named. */
    public boolean absorbs(@Nullable Object system, Throwable thrown) {
        Object thrower = system != null ? system : admitted;
        GameCrash crash = new GameCrash(thrower == null ? null : listedName(thrower), processedEntity(thrown), thrown);
        return crashes().absorb(thrower != null ? thrower : this, crash, () -> {});
    }

    /**
     * Whether what a listener threw can wait for {@link #raiseDeferred}, so that the engine first finishes what it cannot
     * be interrupted in. Only the first is kept.
     */
    public boolean defers(Object listener, Throwable thrown) {
        if (!crashes().isArmed()) {
            return false;
        }
        if (deferred == null) {
            deferred = new GameCrash(nameOf(listener), processedEntity(thrown), thrown);
        }
        return true;
    }

    /** Throws the deferred exception, unless it is swallowed. */
    public void raiseDeferred() {
        GameCrash crash = deferred;
        deferred = null;
        if (crash != null && !crashes().absorb(this, crash, () -> {})) {
            throw EngineReflection.rethrow(crash.thrown());
        }
    }

    @Override
    public long processedEntity(Throwable thrown) {
        int slot = ProcessedEntities.slotOf(thrown, adapter);
        long found = slot < 0 || entities == null ? HandleBits.NONE : entities.next(slot);
        return HandleBits.index(found) == slot ? found : HandleBits.NONE;
    }

    @Override
    protected void recover() {
        ProcessedEntities.forget();
        adapter.recover();
    }

    @Override
    protected void abandonFrame() {
        recover();
        var unused = adapter.setUpdating(false);
        midFrame = false;
        admitted = null;
    }

    @Override
    protected boolean betweenFrames(BooleanSupplier work) {
        boolean wasMidFrame = midFrame;
        boolean wasUpdating = adapter.setUpdating(false);
        midFrame = false;
        try {
            adapter.catchUp(noteClass);
            return work.getAsBoolean();
        } finally {
            midFrame = wasMidFrame;
            var unused = adapter.setUpdating(wasUpdating);
        }
    }

    /** Whether a watcher was notified of a system in an unfinished frame, and so may be holding the engine there. */
    boolean isMidFrame() {
        return midFrame;
    }

    /** Whether a system is running for which time passes: the world is not frozen, or the user has exempted it. */
    public boolean isAdvancing() {
        return admitted != null && (!isFrozen() || whilePaused.getOrDefault(admitted, false));
    }

    private void endSystem() {
        var unused = traceSystem(null);
        String ended = running;
        if (ended != null) {
            running = null;
            adapter.catchUp(noteClass);
            if (watcher != null) {
                watcher.after(ended);
            }
        }
    }

    void endFrame(WorldAccess world, boolean ran) {
        entities = world.entities();
        endSystem();
        midFrame = false;
        admitted = null;
        if (watcher == null && !isTraced() && !watchedNames.isEmpty()) {
            watchedNames.clear();
        }
        if (ran) {
            countTick();
        }
        if (adapter.catchUp(noteClass) && classes.isReady()) {
            showToAgent(world);
            sync();
        }
    }

    private boolean runsWhilePaused(Object system) {
        Boolean chosen = whilePaused.get(system);
        if (chosen != null) {
            return chosen;
        }
        return system instanceof NamedSystem named ? named.runsWhilePaused() : SPARED.get(system.getClass());
    }

    @Override
    public List<SystemInfo> systems() {
        return byName().entrySet().stream()
                .map(it -> new SystemInfo(
                        it.getKey(), null, List.of(), adapter.isEnabled(it.getValue()), runsWhilePaused(it.getValue())))
                .toList();
    }

    @Override
    public @Nullable ComponentFilter filterOf(Object held) {
        return adapter.filterOf(held);
    }

    @Override
    public void setSystemEnabled(String name, boolean enabled) {
        Object system = named(name);
        adapter.setEnabled(system, enabled);
        if (enabled) {
            switchedOff.remove(system);
        } else {
            switchedOff.add(system);
        }
    }

    @Override
    public void setRunsWhilePaused(String name, boolean runs) {
        whilePaused.put(named(name), runs);
    }

    @Override
    public void watchSystems(@Nullable SystemWatcher newWatcher) {
        watcher = newWatcher;
        running = null;
        watchedNames.clear();
    }

    private Object named(String name) {
        Object system = byName().get(name);
        if (system == null) {
            throw noSuchSystem(name);
        }
        return system;
    }

    private Map<String, Object> byName() {
        Map<String, Object> systems = new LinkedHashMap<>();
        for (Object system : adapter.systems()) {
            String label = nameOf(system);
            String name = label;
            for (int number = 2; systems.putIfAbsent(name, system) != null; number++) {
                name = label + " " + number;
            }
        }
        return systems;
    }

    private static String nameOf(Object system) {
        return system instanceof NamedSystem named ? named.name() : EngineReflection.labelOf(system.getClass());
    }
}
