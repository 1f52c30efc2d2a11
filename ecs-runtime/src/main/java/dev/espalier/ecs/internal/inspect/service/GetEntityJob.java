package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.BoundedComponentReader;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The job of {@code world.get} and {@code world.getAll}. */
final class GetEntityJob implements InspectionJob<List<EntityDetail>> {
    private static final int MAX_PATH_STEPS = 1000;

    /** This many entities are always read in one frame; a longer list must not cost the game its frame rate. */
    private static final int MIN_ENTITIES_PER_FRAME = 64;

    private final List<String> wanted;
    private final List<EntityDetail> found = new ArrayList<>();
    private int next;

    GetEntityJob(List<String> wanted) {
        this.wanted = wanted;
    }

    static InspectionJob<EntityDetail> one(String entity) {
        return InspectionJob.atOnce(world -> detail(world, WorldLookup.entityOrGlobals(world, entity), false));
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        while (next < wanted.size()) {
            try {
                found.add(detail(world, WorldLookup.entityOrGlobals(world, wanted.get(next++)), true));
            } catch (EcsException e) {
                if (e.reason() != EcsException.Reason.NO_SUCH_ENTITY) {
                    throw e;
                }
            }
            if (next >= MIN_ENTITIES_PER_FRAME && System.nanoTime() - deadline > 0) {
                break;
            }
        }
        return next == wanted.size();
    }

    @Override
    public List<EntityDetail> finish() {
        return found;
    }

    private static EntityDetail detail(WorldAccess world, long entity, boolean brief) {
        boolean globals = entity == WorldAccess.GLOBALS;
        HierarchyAccess tree = world.tree();
        long parent = globals ? HandleBits.NONE : tree.parent(entity);
        EntityOrigin origin = globals ? null : world.entities().origin(entity);
        URI source = origin == null ? null : origin.load().source();
        Value.Struct components = components(world, entity, brief);
        Map<String, String> names = new LinkedHashMap<>();
        collectNames(world, components, names);
        List<PathStep> path = path(tree, globals ? HandleBits.NONE : entity);
        // The components were charged for as they were read.
        HeapBudget.charge(
                (3L + path.size()) * ValueSize.CONTAINER + (4 + 3L * path.size() + names.size()) * ValueSize.SCALAR);
        return new EntityDetail(
                WorldLookup.text(entity),
                globals ? null : tree.name(entity),
                parent == HandleBits.NONE ? null : HandleBits.text(parent),
                components,
                path,
                source == null ? null : source.toString(),
                names);
    }

    private static Value.Struct components(WorldAccess world, long entity, boolean brief) {
        Schema schema = world.schema();
        Map<String, Value> sorted = new TreeMap<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            sorted.put(WorldLookup.nameOf(schema, pool), read(world, pool, entity, brief));
        }
        Value.Struct.Builder components = Value.struct();
        sorted.forEach(components::put);
        return components.build();
    }

    private static Value read(WorldAccess world, PoolAccess pool, long entity, boolean brief) {
        try {
            return brief ? BoundedComponentReader.show(world, pool, entity) : pool.read(entity);
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return Value.struct().put(ValueTrees.OPAQUE, "cannot be read: " + e).build();
        }
    }

    private static List<PathStep> path(HierarchyAccess tree, long entity) {
        List<PathStep> steps = new ArrayList<>();
        for (long at = entity; at != HandleBits.NONE && steps.size() < MAX_PATH_STEPS; at = tree.parent(at)) {
            steps.add(new PathStep(HandleBits.text(at), tree.name(at), tree.indexOf(at)));
        }
        Collections.reverse(steps);
        return steps;
    }

    private static void collectNames(WorldAccess world, Value value, Map<String, String> names) {
        if (value instanceof Value.Ref ref) {
            long target = HandleBits.parse(ref.target());
            if (world.entities().isAlive(target)) {
                String name = world.tree().name(target);
                names.put(ref.target(), name == null ? ref.target() : name);
            }
        } else if (value instanceof Value.Items list) {
            list.items().forEach(item -> collectNames(world, item, names));
        } else if (value instanceof Value.Struct struct) {
            struct.fields().values().forEach(field -> collectNames(world, field, names));
        }
    }
}
