package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.gdx.utils.Array;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Repairs the queues of the changes that Ashley defers during a frame. It recycles each operation once that is done, but
 * empties a queue only at its end. After a listener has thrown, it would fail on the recycled ones in every frame.
 */
final class AshleyOperationQueues {
    private static final AshleyManagerAccess ENTITIES = AshleyManagerAccess.named("entityManager");

    private AshleyOperationQueues() {}

    static void dropDone(Engine engine) {
        Object entities = ENTITIES.of(engine);
        if (entities == engine) {
            // The first 1.7 releases take an entity's operation out of its queue before they run it.
            dropRecycled(queue(engine, "componentOperations"));
            return;
        }
        dropRecycled(queue(part(engine, "componentOperationHandler"), "operations"));
        Array<?> pending = queue(entities, "pendingOperations");
        dropRecycled(pending);
        // The operation that failed can be repeated, unless it has added its entity already.
        if (pending.size > 0
                && isOfType(pending.first(), "Add")
                && entityOf(pending.first()) instanceof Entity added
                && engine.getEntities().contains(added, true)) {
            dropFirst(pending, 1);
        }
    }

    /** A recycled operation has no entity, or is in use again further on. */
    private static void dropRecycled(Array<?> queue) {
        Set<Object> later = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = queue.size - 1; i >= 0; i--) {
            Object operation = queue.get(i);
            if (!later.add(operation) || (entityOf(operation) == null && !isOfType(operation, "RemoveAll"))) {
                dropFirst(queue, i + 1);
                return;
            }
        }
    }

    /** The array's own methods would change the order, since it is declared unordered. */
    private static <T> void dropFirst(Array<T> queue, int count) {
        for (int i = count; i < queue.size; i++) {
            queue.set(i - count, queue.get(i));
        }
        queue.truncate(queue.size - count);
    }

    private static @Nullable Object entityOf(Object operation) {
        return ReflectiveFields.get(EngineReflection.field(operation.getClass(), "entity"), operation);
    }

    private static boolean isOfType(Object operation, String type) {
        return ((Enum<?>) part(operation, "type")).name().equals(type);
    }

    private static Array<?> queue(Object owner, String field) {
        return (Array<?>) part(owner, field);
    }

    private static Object part(Object owner, String field) {
        return EngineReflection.get(
                EngineReflection.field(owner instanceof Engine ? Engine.class : owner.getClass(), field), owner);
    }
}
