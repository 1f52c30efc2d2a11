package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entities that a load added, mapped to the archive's entities. It does not follow later changes to the world.
 * Thread-safe. The first look-up of each kind builds an index, and later ones are quick.
 */
public final class GraftMap {
    private final LoadedEntities loaded;
    private final List<String> warnings;
    private @Nullable HandleIndex byHandle;
    private @Nullable Map<String, Integer> byId;

    GraftMap(LoadedEntities loaded, List<String> warnings) {
        this.loaded = loaded;
        this.warnings = warnings;
    }

    /** The entity that had this handle when it was packed, or null. A scene holds no handles. */
    public synchronized @Nullable Entity find(Entity saved) {
        if (byHandle == null) {
            long[] handles = loaded.rows().handles();
            byHandle = new HandleIndex(handles == null ? new long[0] : handles);
        }
        int link = byHandle.link(saved.bits());
        return link == 0 ? null : Entity.of(loaded.handles()[link - 1]);
    }

    /** The entity with this id in the archive, or null. */
    public synchronized @Nullable Entity find(String id) {
        if (byId == null) {
            byId = new HashMap<>();
            for (String each : SavedIds.of(loaded.rows())) {
                byId.put(each, byId.size());
            }
        }
        Integer row = byId.get(id);
        return row == null ? null : Entity.of(loaded.handles()[row]);
    }

    /** As {@link #find(Entity)}, but refuses a handle that the archive lacks. */
    public Entity get(Entity saved) {
        return present(find(saved), "handle " + saved);
    }

    /** As {@link #find(String)}, but refuses an id that the archive lacks. */
    public Entity get(String id) {
        return present(find(id), "id " + Value.of(id));
    }

    private static Entity present(@Nullable Entity entity, String key) {
        if (entity == null) {
            throw new EcsException(EcsException.Reason.NO_SUCH_ENTITY, "the archive has no entity with the " + key);
        }
        return entity;
    }

    /** Every added entity, in the archive's order. */
    public List<Entity> entities() {
        return Arrays.stream(loaded.handles()).mapToObj(Entity::of).toList();
    }

    /** The added entities that had no parent in the archive, in order. */
    public List<Entity> roots() {
        return Arrays.stream(loaded.roots()).mapToObj(Entity::of).toList();
    }

    /** What was left out, such as a reference that leads outside the archive, each with its place in the file. */
    public List<String> warnings() {
        return warnings;
    }
}
