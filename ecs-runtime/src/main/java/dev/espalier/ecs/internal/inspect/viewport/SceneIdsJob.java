package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportIds;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs handles with the ids that entities have in their scene, so that view state outlasts a reload. */
public final class SceneIdsJob implements InspectionJob<Map<String, String>> {

    private static final int ENTITIES_BETWEEN_CLOCKS = 256;

    private final Set<String> ids;
    private final List<Long> entities;
    private final Map<String, String> found = new LinkedHashMap<>();
    private int slot = -1;

    public SceneIdsJob(ViewportIds call) {
        ids = Set.copyOf(call.ids());
        entities = call.entities();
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
    public Map<String, String> finish() {
        return found;
    }
}
