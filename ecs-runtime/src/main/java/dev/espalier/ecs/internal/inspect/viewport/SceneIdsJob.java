package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Pairs handles with the ids that entities have in their scene, so that view state outlasts a reload. */
public final class SceneIdsJob implements InspectionJob {
    public static final String METHOD = "viewport.ids";
    private static final int ENTITIES_BETWEEN_CLOCKS = 256;

    private final Set<String> ids;
    private final List<Long> entities;
    private final Value.Struct.Builder found = Value.struct();
    private int slot = -1;

    private SceneIdsJob(Set<String> ids, List<Long> entities) {
        this.ids = ids;
        this.entities = entities;
    }

    public static SceneIdsJob of(Value.Struct params) {
        return new SceneIdsJob(
                params.get("ids").asList().stream().map(Value::asText).collect(Collectors.toSet()),
                ViewportRequest.handles(params.get("entities")));
    }

    /** Asks by id, by handle or both. The result has each entity's id under its handle. */
    public static Value.Struct params(Collection<String> ids, Collection<Long> entities) {
        return Value.struct()
                .put("ids", Value.items(ids.stream().map(Value::of).toList()))
                .put("entities", ViewportRequest.handles(entities))
                .build();
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (slot < 0) {
            slot = 0;
            entities.stream()
                    .filter(world.entities()::isAlive)
                    .forEach(entity -> found.put(HandleBits.text(entity), idOf(world, entity)));
        }
        for (int turn = 1; !ids.isEmpty(); turn++) {
            long entity = world.entities().next(slot);
            if (entity == HandleBits.NONE) {
                break;
            }
            slot = HandleBits.index(entity) + 1;
            String id = idOf(world, entity);
            if (ids.contains(id)) {
                found.put(HandleBits.text(entity), id);
            }
            if (turn % ENTITIES_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return true;
    }

    /** An entity with no id has come from a pack, which keeps its handle. */
    private static String idOf(WorldAccess world, long entity) {
        EntityOrigin origin = world.entities().origin(entity);
        if (origin == null || origin.id().isEmpty()) {
            return HandleBits.text(entity);
        }
        return origin.load().instance().isEmpty() ? origin.id() : origin.load().instance() + "/" + origin.id();
    }

    @Override
    public Output finish() {
        return new Output(found.build());
    }
}
