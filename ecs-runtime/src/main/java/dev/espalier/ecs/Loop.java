package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Discovery;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts frames, pauses and steps them, and gives the inspector its turn at the end of each. */
final class Loop implements LoopAccess {
    private final Systems systems;
    private volatile long ticks;
    private volatile @Nullable Runnable hook;
    private WeakReference<@Nullable Consumer<WorldAccess>> shownTo = new WeakReference<>(null);
    private boolean paused;
    private int stepsLeft;

    Loop(Systems systems) {
        this.systems = systems;
    }

    /** Whether this frame skips the systems: the world is paused, and no step is owed. */
    boolean isFrozen() {
        return paused && stepsLeft == 0;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    void endFrame(LocalWorld world) {
        systems.endFrame();
        if (!isFrozen()) {
            ticks++;
            stepsLeft = Math.max(0, stepsLeft - 1);
        }
        List<Extensions.Listener> features = world.extensions().listeners();
        for (int i = 0; i < features.size(); i++) {
            features.get(i).frameEnded();
        }
        // What the inspector changes next counts as the coming frame's.
        world.clock().endFrame(ticks);
        Consumer<WorldAccess> listener = Discovery.listener();
        if (listener != null && !shownTo.refersTo(listener)) {
            shownTo = new WeakReference<>(listener);
            listener.accept(world);
        }
        sync();
    }

    @Override
    public long tick() {
        return ticks;
    }

    @Override
    public boolean isPaused() {
        return paused;
    }

    @Override
    public void setPaused(boolean pause) {
        paused = pause;
        stepsLeft = 0;
    }

    @Override
    public void step(int frames) {
        paused = true;
        stepsLeft = (int) Math.min(Integer.MAX_VALUE, (long) stepsLeft + frames);
    }

    @Override
    public int stepsLeft() {
        return stepsLeft;
    }

    @Override
    public List<SystemInfo> systems() {
        return systems.all().stream().map(Loop::describe).toList();
    }

    private static SystemInfo describe(ScheduledSystem system) {
        Feature feature = system.feature();
        return new SystemInfo(
                system.name(),
                feature == null ? null : feature.name(),
                system.handlers.stream()
                        .map(handler -> handler.type().getSimpleName())
                        .toList(),
                system.isEnabled(),
                feature != null && feature.runsWhilePaused());
    }

    @Override
    public void setSystemEnabled(String name, boolean enabled) {
        ScheduledSystem system = systems.find(name);
        if (system == null) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    "no system is named \"" + name + "\"; there are " + systems.all());
        }
        system.setEnabled(enabled);
    }

    @Override
    public void onSync(@Nullable Runnable newHook) {
        hook = newHook;
    }

    @Override
    public void sync() {
        Runnable current = hook;
        if (current != null) {
            current.run();
        }
    }
}
