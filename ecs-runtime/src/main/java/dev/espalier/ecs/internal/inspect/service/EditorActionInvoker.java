package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Runs {@code world.invoke}. An action is the game's own code, so its undo comes from a before-and-after diff. */
final class EditorActionInvoker {
    private EditorActionInvoker() {}

    static InspectionJob job(Value.Struct params) {
        Value arguments = params.get("arguments");
        return new SingleStepJob(world -> invoke(
                world,
                WorldLookup.entityOrGlobals(world, params.get("entity").asText()),
                params.get("component").asText(),
                params.get("action").asText(),
                arguments.isNull() ? List.of() : arguments.asList()));
    }

    private static Value invoke(WorldAccess world, long entity, String component, String action, List<Value> given) {
        PoolAccess pool = WorldLookup.poolHolding(world, entity, component);
        Value before = pool.read(entity);
        Value result;
        // The undo needs a second reading, and it must not be refused once the action has run.
        HeapBudget.require(HeapBudget.mark() + (HeapBudget.isActive() ? ValueSize.ofText(before) : 0));
        HeapBudget.commit();
        try {
            result = pool.invoke(entity, action, given);
        } catch (RuntimeException e) {
            rollBack(pool, entity, before, e);
            throw e;
        } catch (Error e) {
            rollBack(pool, entity, before, e);
            throw new EcsException(EcsException.Reason.GAME_FAILED, component + "." + action + " threw " + e, e);
        }
        List<Value> undo = undo(world, pool, entity, before).stream()
                .<Value>map(Edit::toValue)
                .toList();
        return Value.struct()
                .put("result", result)
                .put("undo", Value.items(undo))
                .build();
    }

    /** Sets only what changed, so that undo leaves the game's later changes to other fields alone. */
    private static List<Edit> undo(WorldAccess world, PoolAccess pool, long entity, Value before) {
        if (entity != WorldAccess.GLOBALS && !world.entities().isAlive(entity)) {
            return List.of();
        }
        Schema schema = world.schema();
        String target = WorldLookup.text(entity);
        String component = WorldLookup.nameOf(schema, pool);
        List<Edit> whole = List.of(Edit.put(target, component, before));
        if (!pool.has(entity)) {
            return whole;
        }
        Map<FieldPath, Value> changed = new LinkedHashMap<>();
        differences(FieldPath.root(), before, pool.read(entity), changed::put);
        Kind root = new Kind.Named(pool.type().name());
        // An action may change a read-only field, which a set may not.
        boolean settable = changed.keySet().stream()
                .flatMap(path -> schema.placeOf(root, before, path).fields().stream())
                .noneMatch(FieldDef::isReadOnly);
        return settable
                ? changed.entrySet().stream()
                        .map(place -> Edit.set(target, component, place.getKey(), place.getValue()))
                        .toList()
                : whole;
    }

    /** Rolls back what an action wrote before it threw. */
    private static void rollBack(PoolAccess pool, long entity, Value before, Throwable failure) {
        try {
            differences(FieldPath.root(), before, pool.read(entity), (path, old) -> pool.write(entity, path, old));
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    /** Gives each path that changed, with its old value. An opaque object has no value to go back to. */
    private static void differences(FieldPath at, Value before, Value after, BiConsumer<FieldPath, Value> changed) {
        if (before.equals(after) || ValueTrees.isOpaque(before)) {
            return;
        }
        if (before instanceof Value.Struct old && after instanceof Value.Struct now && sameShape(old, now)) {
            old.fields().forEach((key, field) -> differences(at.key(key), field, now.get(key), changed));
        } else if (!ValueTrees.holdsOpaque(before)) {
            changed.accept(at, before);
        } else if (before instanceof Value.Items old
                && after instanceof Value.Items now
                && old.items().size() == now.items().size()) {
            for (int i = 0; i < old.items().size(); i++) {
                differences(at.index(i), old.items().get(i), now.items().get(i), changed);
            }
        }
    }

    private static boolean sameShape(Value.Struct old, Value.Struct now) {
        return old.fields().keySet().equals(now.fields().keySet())
                && old.get(ValueTrees.TYPE).equals(now.get(ValueTrees.TYPE))
                && !old.has(ValueTrees.ASSET);
    }
}
