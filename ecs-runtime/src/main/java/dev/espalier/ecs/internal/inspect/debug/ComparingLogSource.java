package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Fills the event log for another engine's world, by comparing its entities and components between checks. */
final class ComparingLogSource implements DebugMonitor {
    private record Followed(String type, ShadowCopy shadow) {}

    private final WorldAccess world;
    private final Consumer<EventLogMonitor.LogEvent> log;
    private final ShadowCopy entities;
    private final Map<String, Followed> pools = new LinkedHashMap<>();

    ComparingLogSource(WorldAccess world, Consumer<EventLogMonitor.LogEvent> log) {
        this.world = world;
        this.log = log;
        entities = ShadowCopy.ofEntities(world, null);
        world.pools().forEach(this::follow);
    }

    private String follow(PoolAccess pool) {
        FieldLocation location = FieldLocation.parse(
                world.schema(), QueryText.typeName(pool.type().name()), 0);
        pools.put(pool.type().name(), new Followed(location.component(), ShadowCopy.ofPresence(world, location, null)));
        return location.component();
    }

    @Override
    public void look(ChangeCause cause) {
        entities.scan((entity, old, now) -> log.accept(new EventLogMonitor.LogEvent(
                old == null ? "created" : "destroyed",
                entity,
                old instanceof Value.Text name ? name.value() : null,
                null,
                null)));
        for (Followed pool : pools.values()) {
            pool.shadow.scan((entity, old, now) -> log.accept(
                    new EventLogMonitor.LogEvent(old == null ? "added" : "removed", entity, null, pool.type, null)));
        }
        for (PoolAccess pool : world.pools()) {
            if (!pools.containsKey(pool.type().name())) {
                String type = follow(pool);
                pool.entities().forEach(at -> log.accept(new EventLogMonitor.LogEvent("added", at, null, type, null)));
            }
        }
    }
}
