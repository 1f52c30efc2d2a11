package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.ComponentCarrier.Carried;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloaded;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.reflect.internal.mapping.ObjectRestorer;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Restores one pool. An existing component keeps its object, since systems may hold a reference to it.
 * It is replaced where hooks listen, which then get the old object and the new one as after a {@code put}.
 */
final class PoolRestore {
    private final LocalWorld world;
    private final PoolAccess pool;
    private final SnapshotTable from;
    private final SnapshotTable to;
    private final IntToLongFunction before;
    private final IntToLongFunction after;
    private final boolean writesInPlace;
    private final List<Long> lost = new ArrayList<>();
    private final List<Runnable> puts = new ArrayList<>();
    private final Map<Class<?>, Boolean> hiding = new HashMap<>();
    private @Nullable IdentityHashMap<Object, Boolean> shared;

    /** The functions give the entity in a row of each table, or 0. */
    private PoolRestore(
            LocalWorld world,
            PoolAccess pool,
            ComponentStore store,
            SnapshotTable from,
            SnapshotTable to,
            IntToLongFunction before,
            IntToLongFunction after) {
        this.world = world;
        this.pool = pool;
        this.from = from;
        this.to = to;
        this.before = before;
        this.after = after;
        Class<?> javaType = pool.javaType();
        writesInPlace = javaType != null
                && javaType != EntityUnloaded.class
                && !store.isHooked()
                && !HiddenHandles.occurIn(world.registry().type(javaType));
    }

    /** The arrays hold the live entities by slot. */
    static PoolRestore ofPool(
            LocalWorld world, String key, SnapshotTable from, SnapshotTable to, long[] before, long[] after) {
        String name = key.substring(TickSnapshot.POOL.length());
        return new PoolRestore(
                world, world.pool(typeOf(world, name)), storeOf(world, name), from, to, bySlot(before), bySlot(after));
    }

    private static IntToLongFunction bySlot(long[] entities) {
        return slot -> slot < entities.length ? entities[slot] : HandleBits.NONE;
    }

    static PoolRestore ofGlobal(LocalWorld world, String key, SnapshotTable from, SnapshotTable to) {
        String component = key.substring(TickSnapshot.GLOBAL.length());
        String typeName = EntityContents.typeOf(component);
        String name = typeName.equals(component) ? null : component.substring(typeName.length() + 1);
        TypeDef type = typeOf(world, typeName);
        IntToLongFunction globals = row -> WorldAccess.GLOBALS;
        return new PoolRestore(
                world,
                world.global(type, name),
                world.stores().global(world.stores().bind(type), name),
                from,
                to,
                globals,
                globals);
    }

    static ComponentStore storeOf(LocalWorld world, String type) {
        return world.stores().pool(world.stores().bind(typeOf(world, type)));
    }

    static TypeDef typeOf(LocalWorld world, String name) {
        TypeDef known = world.schema().find(name);
        return known != null ? known : TypeDef.untyped(name);
    }

    /**
     * A recorded component that others hold.
     *
     * @param known gives its class and the fields which that has
     * @param live the object that it has now
     */
    record Part(
            PoolAccess pool,
            TypeModel model,
            Supplier<Value> known,
            @Nullable Object live) {}

    /** An entity's component in this pool, or inside its mark. Null if it has none, or the class is absent. */
    @Nullable
    Part partOf(long entity, String type) {
        boolean isMark = pool.javaType() == EntityUnloaded.class;
        PoolAccess of = isMark ? world.pool(typeOf(world, type)) : pool;
        Value value = recorded(entity);
        if (isMark && value != null) {
            value = value.asStruct().get(TickSnapshot.HELD).asStruct().get(type);
        }
        if (of.javaType() == null || !(value instanceof Value.Struct fields)) {
            return null;
        }
        Object live = previous(entity);
        if (live instanceof ComponentCarrier mark) {
            live = mark.carried().stream()
                    .filter(one -> one.pool().equals(of))
                    .map(Carried::raw)
                    .findAny()
                    .orElse(null);
        }
        return new Part(
                of,
                world.modelOf(of),
                () -> Value.struct()
                        .put(ValueTrees.TYPE, type)
                        .putAll(split(of, fields).known().asStruct())
                        .build(),
                live);
    }

    private boolean hasClass() {
        return pool.javaType() != null;
    }

    private static int rowOf(long entity) {
        return entity == WorldAccess.GLOBALS ? 0 : HandleBits.index(entity);
    }

    /** The value that an entity's component is to have, if any. */
    @Nullable
    Value recorded(long entity) {
        int cell = to.cellOf(rowOf(entity));
        return cell < 0 ? null : to.value(cell);
    }

    /** The value that its component has now; null if it has none, or is not alive now. */
    @Nullable
    Value present(long entity) {
        int cell = presentCell(entity);
        return cell < 0 ? null : from.value(cell);
    }

    /** That component itself. */
    private @Nullable Object previous(long entity) {
        return presentCell(entity) < 0 ? null : pool.raw(entity);
    }

    private int presentCell(long entity) {
        return before.applyAsLong(rowOf(entity)) == entity ? from.cellOf(rowOf(entity)) : -1;
    }

    /** Whether the entity keeps its object when its component gets this value. */
    boolean staysInPlace(long entity, Value value) {
        Object previous = writesInPlace ? previous(entity) : null;
        return previous != null
                && !previous.getClass().isRecord()
                && world.modelOf(pool).modelOf(previous) instanceof StructModel
                && value instanceof Value.Struct next
                && present(entity) instanceof Value.Struct old
                && next.get(ValueTrees.TYPE).equals(old.get(ValueTrees.TYPE))
                && !isShared(previous);
    }

    /** Builds every component that differs, and changes nothing yet. */
    void plan(SharedObjectRestore objects, @Nullable OpaqueRestoreCheck opaque) {
        BitSet rows = new BitSet();
        from.compare(to, (row, old, now) -> {
            if (now >= 0) {
                rows.set(row);
            } else if (before.applyAsLong(row) == after.applyAsLong(row)) {
                lost.add(after.applyAsLong(row));
            }
        });
        boolean mayRefer = hasClass() && objects.displacesAny();
        for (int cell = 0; cell < to.size(); cell++) {
            int row = to.rows()[cell];
            long entity = after.applyAsLong(row);
            boolean refers = false;
            for (int column = 0; mayRefer && !refers && column < to.values().size(); column++) {
                refers = objects.refersToDisplaced(to.values().get(column)[cell]);
            }
            // Another entity in the same slot needs its component, even if that equals the one being removed.
            if (refers || rows.get(row) || before.applyAsLong(row) != entity) {
                Value value = to.value(cell);
                if (refers || !value.equals(present(entity))) {
                    plan(entity, value, objects, opaque);
                }
            }
        }
    }

    private void plan(long entity, Value value, SharedObjectRestore objects, @Nullable OpaqueRestoreCheck opaque) {
        Object previous = previous(entity);
        boolean isMark = pool.javaType() == EntityUnloaded.class;
        Carried built;
        try {
            built = isMark ? mark(entity, value, objects) : build(pool, entity, value, previous, objects);
        } catch (ValueException e) {
            throw cannotBuild(pool.type().shortName(), entity, e);
        }
        if (opaque != null && hasClass() && !isMark) {
            opaque.require(
                    pool.type().shortName(),
                    entity,
                    value,
                    world.modelOf(pool),
                    built.raw(),
                    previous == null ? pool.type() : null);
        }
        Object stored = previous != null && staysInPlace(entity, value) ? previous : built.raw();
        if (stored != built.raw()) {
            objects.restorer().overwrite(world.modelOf(pool).modelOf(stored), stored, built.raw());
        }
        puts.add(() -> {
            pool.putRaw(entity, stored);
            pool.setExtras(entity, built.extras());
        });
    }

    static EcsException cannotBuild(String what, long entity, ValueException cause) {
        return new EcsException(
                EcsException.Reason.BAD_VALUE,
                "the recorded " + what + " of " + WorldLookup.text(entity) + " cannot be built: " + cause.getMessage(),
                cause);
    }

    /** Splits a recorded component into the fields that its class has and the extra ones that came from a file. */
    private ExtraFields split(PoolAccess of, Value value) {
        return ExtraFields.split(world.schema(), new Kind.Named(of.type().name()), value);
    }

    /** A write to an object that two entities have now would change both. */
    private boolean isShared(Object component) {
        IdentityHashMap<Object, Boolean> known = shared;
        if (known == null) {
            known = new IdentityHashMap<>();
            for (int slot : pool.occupied()) {
                known.merge(pool.raw(pool.next(slot)), false, (first, again) -> true);
            }
            shared = known;
        }
        return known.getOrDefault(component, false);
    }

    private Carried mark(long entity, Value value, SharedObjectRestore objects) {
        List<Carried> held = new ArrayList<>();
        value.asStruct()
                .get(TickSnapshot.HELD)
                .asStruct()
                .fields()
                .forEach((type, component) ->
                        held.add(build(world.pool(typeOf(world, type)), entity, component, null, objects)));
        return new Carried(pool, EntityUnloaded.holding(held), null);
    }

    /** Opaque and transient fields come from {@code previous}, or else have their defaults. */
    private Carried build(
            PoolAccess of, long entity, Value value, @Nullable Object previous, SharedObjectRestore objects) {
        Class<?> javaType = of.javaType();
        if (javaType == null) {
            return new Carried(of, value, null);
        }
        ObjectRestorer restorer = objects.restorer();
        Value reference = objects.referenceTo(of, entity);
        if (reference != null) {
            return new Carried(
                    of,
                    restorer.build(world.modelOf(of), reference, previous),
                    split(of, value).unknown());
        }
        // A component that hides handles is recorded by itself, with any shared objects inside its value.
        Function<Value, Object> decode = known -> hidesHandles(javaType)
                ? of.decode(known, previous)
                : restorer.build(world.modelOf(of), known, previous);
        try {
            return new Carried(of, decode.apply(value), null);
        } catch (ValueException moreThanItsClass) {
            ExtraFields parts = split(of, value);
            Object raw = HiddenHandles.restore(
                    world.registry().type(javaType), decode.apply(parts.known()), parts.unknown());
            return new Carried(of, raw, parts.unknown().without(HiddenHandles.KEY));
        }
    }

    private boolean hidesHandles(Class<?> type) {
        return hiding.computeIfAbsent(
                type, first -> HiddenHandles.occurIn(world.registry().type(first)));
    }

    /** Removes components from the entities that remain. */
    void remove() {
        for (long entity : lost) {
            if (pool.javaType() == EntityUnloaded.class) {
                // Otherwise the mark would restore the components that it holds, in addition to the recorded ones.
                EntityUnloader.forget(world, entity, undo -> {});
            }
            pool.remove(entity);
        }
    }

    void put() {
        puts.forEach(Runnable::run);
    }
}
