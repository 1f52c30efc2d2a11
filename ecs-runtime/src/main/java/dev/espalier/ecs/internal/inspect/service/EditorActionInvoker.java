package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.InvokeResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Difference;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs {@code world.invoke}. An action is the game's own code, so its undo comes from a before-and-after diff. */
final class EditorActionInvoker {
    private static final ValueDiff UNDOABLE = ValueDiff.with(
            Policy.WHOLE_IF_KEY_REMOVED, Policy.WHOLE_IF_KEY_ADDED, Policy.WHOLE_IF_OPAQUE, Policy.ITEMS_AROUND_OPAQUE);

    private EditorActionInvoker() {}

    static InvokeResult invoke(WorldAccess world, WorldInvoke call) {
        long entity = WorldLookup.entityOrGlobals(world, call.entity());
        PoolAccess pool = WorldLookup.poolHolding(world, entity, call.component());
        Value before = pool.read(entity);
        Value result;
        // The undo needs a second reading, and it must not be refused once the action has run.
        HeapBudget.require(HeapBudget.mark() + (HeapBudget.isActive() ? ValueSize.ofText(before) : 0));
        HeapBudget.commit();
        try {
            result = pool.invoke(entity, call.action(), Objects.requireNonNullElse(call.arguments(), List.of()));
        } catch (RuntimeException e) {
            rollBack(pool, entity, before, e);
            throw e;
        } catch (Error e) {
            rollBack(pool, entity, before, e);
            throw new EcsException(
                    EcsException.Reason.GAME_FAILED, call.component() + "." + call.action() + " threw " + e, e);
        }
        return new InvokeResult(result, undo(world, pool, entity, before));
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
        Map<FieldPath, Value> changed = oldValues(before, pool.read(entity));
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
            oldValues(before, pool.read(entity)).forEach((path, old) -> pool.write(entity, path, old));
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    /** Each path that changed, with its old value. An opaque object has no value to go back to. */
    private static Map<FieldPath, Value> oldValues(Value before, Value after) {
        Map<FieldPath, Value> changed = new LinkedHashMap<>();
        for (Difference found : UNDOABLE.between(FieldPath.root(), before, after)) {
            if (found.before() != null && !ValueTrees.holdsOpaque(found.before())) {
                changed.put(found.path(), found.before());
            }
        }
        return changed;
    }
}
