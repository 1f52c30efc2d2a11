package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.query.QueryText;
import dev.espalier.ecs.internal.query.Spot;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Fills the event log for another engine's world, by comparing its entities and components between checks. */
final class ComparedNews implements Gauge {
    private record Followed(String type, Shadow shadow) {}

    private final WorldAccess world;
    private final Consumer<Log.News> log;
    private final Shadow entities;
    private final Map<String, Followed> pools = new LinkedHashMap<>();

    ComparedNews(WorldAccess world, Consumer<Log.News> log) {
        this.world = world;
        this.log = log;
        entities = Shadow.ofEntities(world, null);
        world.pools().forEach(this::follow);
    }

    private String follow(PoolAccess pool) {
        Spot spot = Spot.parse(world.schema(), QueryText.typeName(pool.type().name()), 0);
        pools.put(pool.type().name(), new Followed(spot.component(), Shadow.ofPresence(world, spot, null)));
        return spot.component();
    }

    @Override
    public void look(Cause cause) {
        entities.scan((entity, old, now) -> log.accept(new Log.News(
                old == null ? "created" : "destroyed",
                entity,
                old instanceof Value.Text name ? name.value() : null,
                null,
                null)));
        for (Followed pool : pools.values()) {
            pool.shadow.scan((entity, old, now) ->
                    log.accept(new Log.News(old == null ? "added" : "removed", entity, null, pool.type, null)));
        }
        for (PoolAccess pool : world.pools()) {
            if (!pools.containsKey(pool.type().name())) {
                String type = follow(pool);
                for (long at = pool.next(0); at != Handles.NONE; at = pool.next(Handles.index(at) + 1)) {
                    log.accept(new Log.News("added", at, null, type, null));
                }
            }
        }
    }
}
