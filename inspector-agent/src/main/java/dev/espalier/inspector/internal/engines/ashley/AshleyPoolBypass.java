package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.signals.Listener;
import com.badlogic.ashley.signals.Signal;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a {@code PooledEngine} from resetting and reusing the objects that undo may restore. */
final class AshleyPoolBypass {
    private static final Field COMPONENT_POOLS = EngineReflection.field(PooledEngine.class, "componentPools");
    private static final Field BY_CLASS = EngineReflection.field(COMPONENT_POOLS.getType(), "pools");
    private static final Field LISTENERS = EngineReflection.field(Signal.class, "listeners");
    private static final @Nullable Field REMOVING = EngineReflection.fieldIfAny(Entity.class, "removing");

    private final Engine engine;
    private final Map<Integer, Runnable> signals = new HashMap<>();

    AshleyPoolBypass(Engine engine) {
        this.engine = engine;
    }

    /**
     * Runs a removal while the pools of these components are hidden from the engine. One that holds a light or a joint
     * cannot come back anyway, and its {@code reset} may be what frees that.
     */
    void sparing(List<Object> components, Runnable removal) {
        if (!(engine instanceof PooledEngine)) {
            removal.run();
            return;
        }
        @SuppressWarnings("unchecked") // The field's own type.
        ObjectMap<Class<?>, Object> pools = (ObjectMap<Class<?>, Object>)
                EngineReflection.get(BY_CLASS, EngineReflection.get(COMPONENT_POOLS, engine));
        HeldResourceFinder resources = new HeldResourceFinder(LibraryClasses::isLostWithOwner).passingActors();
        Map<Class<?>, Object> hidden = new HashMap<>();
        for (Object component : components) {
            if (pools.containsKey(component.getClass()) && resources.in(component) == null) {
                hidden.put(component.getClass(), pools.remove(component.getClass()));
            }
        }
        try {
            removal.run();
        } finally {
            hidden.forEach(pools::put);
        }
    }

    /** Removes an entity, and takes it back out of the pool, so that references to it are valid again after an undo. */
    void remove(int slot, Entity entity, List<Object> components) {
        if (!(entity instanceof Pool.Poolable && engine instanceof PooledEngine pooled)) {
            engine.removeEntity(entity);
            return;
        }
        int flags = entity.flags;
        List<Listener<Entity>> onAdded = gamesListeners(entity.componentAdded);
        List<Listener<Entity>> onRemoved = gamesListeners(entity.componentRemoved);
        sparing(components, () -> engine.removeEntity(entity));
        // The pool returns the most recently freed object first.
        pooled.createEntity();
        entity.flags = flags;
        signals.put(slot, () -> {
            onAdded.forEach(entity.componentAdded::add);
            onRemoved.forEach(entity.componentRemoved::add);
        });
    }

    /** Does the rest of a removal that a listener's exception cut short, so that the entity can be added again. */
    static void finishRemoval(Entity entity) {
        if (REMOVING != null) {
            ReflectiveFields.set(REMOVING, entity, false);
        }
        for (Signal<Entity> signal : List.of(entity.componentAdded, entity.componentRemoved)) {
            List<Listener<Entity>> games = gamesListeners(signal);
            signal.removeAllListeners();
            games.forEach(signal::add);
        }
    }

    private static List<Listener<Entity>> gamesListeners(Signal<Entity> signal) {
        @SuppressWarnings("unchecked") // The field's own type.
        Array<Listener<Entity>> all = (Array<Listener<Entity>>) EngineReflection.get(LISTENERS, signal);
        List<Listener<Entity>> games = new ArrayList<>();
        for (int i = 0; i < all.size; i++) {
            if (!all.get(i).getClass().getName().startsWith(Engine.class.getName() + "$")) {
                games.add(all.get(i));
            }
        }
        return games;
    }

    /** Restores the listeners that a removed entity lost when it was reset. */
    void restoreSignals(int slot) {
        Runnable kept = signals.remove(slot);
        if (kept != null) {
            kept.run();
        }
    }

    void forget(int slot) {
        signals.remove(slot);
    }
}
