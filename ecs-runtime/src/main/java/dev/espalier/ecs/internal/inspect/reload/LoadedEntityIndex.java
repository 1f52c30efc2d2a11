package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.baseline.SceneBaseline;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SavedOrigins;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An index of a world's loaded entities, by instance and id. On the world's thread. */
final class LoadedEntityIndex {
    /** The size of an entity's entries here, and in the maps that a replay makes of these. */
    private static final int BYTES_AN_ENTITY = 256;

    private final WorldAccess world;
    private final Map<String, Map<String, Long>> byInstance = new HashMap<>();
    private final Map<Long, EntityOrigin> adopted = new HashMap<>();

    LoadedEntityIndex(WorldAccess world) {
        this.world = world;
        EntityAccess entities = world.entities();
        SavedOrigins identities = new SavedOrigins(world);
        for (long at = entities.next(0); at != HandleBits.NONE; at = entities.next(HandleBits.index(at) + 1)) {
            EntityOrigin origin = identities.of(at);
            if (origin != null) {
                HeapBudget.charge(BYTES_AN_ENTITY);
                membersOf(origin.load().instance()).putIfAbsent(origin.id(), at);
            }
        }
    }

    private Map<String, Long> membersOf(String instance) {
        return byInstance.computeIfAbsent(instance, absent -> new HashMap<>());
    }

    /** The id that an entity has in the file of an instance, or gets when it is kept there. */
    static String idIn(String instance, EntityOrigin origin) {
        String own = origin.load().instance();
        return own.isEmpty() || own.equals(instance) ? origin.id() : own + "/" + origin.id();
    }

    /** An entity that was made by hand in the world and then kept is new in the file, and must not be made again. */
    SceneChangeReplay.Instance instance(SceneBaseline baseline, List<EntityChange> changes) {
        Map<String, Long> handles = new HashMap<>(membersOf(baseline.instance()));
        Set<Long> found = new HashSet<>();
        for (EntityChange change : changes) {
            if (change instanceof EntityChange.Added added && !handles.containsKey(added.id())) {
                String parentId = added.item().parent();
                long parent = parentId == null ? baseline.parent() : handles.getOrDefault(parentId, -1L);
                long made = madeByHand(added.id());
                EntityOrigin origin =
                        made == HandleBits.NONE ? null : world.entities().origin(made);
                if (origin != null
                        && world.tree().parent(made) == parent
                        && !adopted.containsKey(made)
                        && (found.contains(parent)
                                || !origin.load().instance().isEmpty()
                                || baseline.source().equals(origin.load().source()))) {
                    found.add(made);
                    handles.put(added.id(), made);
                    EntityOrigin.Load load = new EntityOrigin.Load(
                            baseline.instance(), origin.load().source());
                    adopted.put(made, new EntityOrigin(load, added.id(), origin.extras()));
                }
            }
        }
        return new SceneChangeReplay.Instance(baseline.instance(), baseline.source(), handles, baseline.parent());
    }

    private long madeByHand(String id) {
        int slash = id.indexOf('/');
        Long grafted = slash <= 0
                ? null
                : byInstance.getOrDefault(id.substring(0, slash), Map.of()).get(id.substring(slash + 1));
        return grafted != null ? grafted : membersOf("").getOrDefault(id, HandleBits.NONE);
    }

    /** Once the patch has been applied, makes those entities members of the instance that they were found for. */
    void adoptIntoInstances() {
        adopted.forEach((entity, origin) -> {
            if (world.entities().isAlive(entity)) {
                world.entities().setOrigin(entity, origin);
            }
        });
    }
}
