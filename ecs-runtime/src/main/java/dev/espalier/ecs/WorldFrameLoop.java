package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.SystemWatcher;
import dev.espalier.ecs.internal.access.WorkTrace;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The frame loop of a {@link World}, which ends its frames and lists its systems for the inspector. */
final class WorldFrameLoop extends FrameLoop {
    private final Systems systems;

    WorldFrameLoop(Systems systems) {
        this.systems = systems;
    }

    @Override
    public void trace(@Nullable WorkTrace trace) {
        super.trace(trace);
        systems.slots().lookups = trace == null ? null : trace.lookups();
    }

    @Override
    protected void recover() {
        systems.scans().closeAll();
    }

    @Override
    public long processedEntity(Throwable thrown) {
        return systems.scans().stoppedAt();
    }

    void endFrame(LocalWorld world) {
        systems.endFrame();
        countTick();
        List<WorldExtensions.Listener> features = world.extensions().listeners();
        for (int i = 0; i < features.size(); i++) {
            features.get(i).frameEnded();
        }
        // The inspector's next changes count as part of the coming frame.
        world.clock().endFrame(tick());
        showToAgent(world);
        sync();
    }

    @Override
    public List<SystemInfo> systems() {
        return systems.all().stream().map(WorldFrameLoop::describe).toList();
    }

    @Override
    public List<?> systemObjects() {
        return systems.all().stream().map(scheduled -> scheduled.system).toList();
    }

    @Override
    public @Nullable ComponentFilter filterOf(Object held) {
        if (!(held instanceof View<?, ?> view)) {
            return null;
        }
        ViewMatcher.Terms terms = view.matcher.terms();
        List<SlotCondition> conditions = new ArrayList<>();
        terms.required().forEach(store -> conditions.add(new SlotCondition.Has(store, false)));
        if (terms.rest() != null) {
            conditions.add(terms.rest());
        }
        return new SlotCondition.Group(true, conditions).asFilter();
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
                system.runsWhilePaused());
    }

    @Override
    public void setSystemEnabled(String name, boolean enabled) {
        named(name).setEnabled(enabled);
    }

    @Override
    public void setRunsWhilePaused(String name, boolean runs) {
        named(name).whilePaused = runs;
    }

    @Override
    public void watchSystems(@Nullable SystemWatcher watcher) {
        systems.watcher = watcher;
    }

    @Override
    public Map<String, Boolean> features() {
        Map<String, Boolean> features = new LinkedHashMap<>();
        systems.all().stream()
                .map(ScheduledSystem::feature)
                .filter(Objects::nonNull)
                .forEach(feature -> features.put(feature.name(), feature.isEnabled()));
        return features;
    }

    @Override
    public void setFeatureEnabled(String name, boolean enabled) {
        if (!features().containsKey(name)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    "no feature is named \"" + name + "\"; there are "
                            + features().keySet());
        }
        systems.feature(name).setEnabled(enabled);
    }

    private ScheduledSystem named(String name) {
        ScheduledSystem system = systems.find(name);
        if (system == null) {
            throw noSuchSystem(name);
        }
        return system;
    }
}
