package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Carrier;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.ecs.internal.binding.HiddenHandles;
import dev.espalier.ecs.internal.cluster.EntityUnloaded;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.internal.model.Model;
import dev.espalier.reflect.internal.model.ObjectRestorer;
import dev.espalier.reflect.internal.model.StructModel;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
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
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Restores one pool. An existing component keeps its object, since systems may hold a reference to it.
 * It is replaced where hooks listen, which then get the old object and the new one as after a {@code put}.
 */
final class PoolChange {
    private final LocalWorld world;
    private final PoolAccess pool;
    private final Sheet from;
    private final Sheet to;
    private final IntToLongFunction before;
    private final IntToLongFunction after;
    private final boolean writesInPlace;
    private final List<Long> lost = new ArrayList<>();
    private final List<Runnable> puts = new ArrayList<>();
    private final Map<Class<?>, Boolean> hiding = new HashMap<>();
    private @Nullable IdentityHashMap<Object, Boolean> shared;

    /** The functions give the entity in a row of each table, or 0. */
    private PoolChange(
            LocalWorld world,
            PoolAccess pool,
            Store store,
            Sheet from,
            Sheet to,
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
    static PoolChange ofPool(LocalWorld world, String key, Sheet from, Sheet to, long[] before, long[] after) {
        String name = key.substring(Snapshot.POOL.length());
        return new PoolChange(
                world, world.pool(typeOf(world, name)), storeOf(world, name), from, to, bySlot(before), bySlot(after));
    }

    private static IntToLongFunction bySlot(long[] entities) {
        return slot -> slot < entities.length ? entities[slot] : Handles.NONE;
    }

    static PoolChange ofGlobal(LocalWorld world, String key, Sheet from, Sheet to) {
        String component = key.substring(Snapshot.GLOBAL.length());
        String typeName = Item.typeOf(component);
        String name = typeName.equals(component) ? null : component.substring(typeName.length() + 1);
        TypeDef type = typeOf(world, typeName);
        IntToLongFunction globals = row -> WorldAccess.GLOBALS;
        return new PoolChange(
                world,
                world.global(type, name),
                world.stores().global(world.stores().bind(type), name),
                from,
                to,
                globals,
                globals);
    }

    static Store storeOf(LocalWorld world, String type) {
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
            Model model,
            Supplier<Value> known,
            @Nullable Object live) {}

    /** An entity's component in this pool, or inside its mark. Null if it has none, or the class is absent. */
    @Nullable
    Part partOf(long entity, String type) {
        boolean isMark = pool.javaType() == EntityUnloaded.class;
        PoolAccess of = isMark ? world.pool(typeOf(world, type)) : pool;
        Value value = recorded(entity);
        if (isMark && value != null) {
            value = value.asStruct().get(Snapshot.HELD).asStruct().get(type);
        }
        if (of.javaType() == null || !(value instanceof Value.Struct fields)) {
            return null;
        }
        Object live = previous(entity);
        if (live instanceof Carrier mark) {
            live = mark.carried().stream()
                    .filter(one -> one.pool().equals(of))
                    .map(Carrier.Carried::raw)
                    .findAny()
                    .orElse(null);
        }
        return new Part(
                of,
                modelOf(of),
                () -> Value.struct()
                        .put(Trees.TYPE, type)
                        .putAll(split(of, fields).known().asStruct())
                        .build(),
                live);
    }

    private boolean hasClass() {
        return pool.javaType() != null;
    }

    private Model model() {
        return modelOf(pool);
    }

    private Model modelOf(PoolAccess of) {
        return ObjectCapture.modelOf(world.registry().type(Objects.requireNonNull(of.javaType())));
    }

    private static int rowOf(long entity) {
        return entity == WorldAccess.GLOBALS ? 0 : Handles.index(entity);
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
                && model().modelOf(previous) instanceof StructModel
                && value instanceof Value.Struct next
                && present(entity) instanceof Value.Struct old
                && next.get(Trees.TYPE).equals(old.get(Trees.TYPE))
                && !isShared(previous);
    }

    /** Builds every component that differs, and changes nothing yet. */
    void plan(SharedObjectRestore objects, @Nullable OpaqueParts opaque) {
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
            for (int lane = 0; mayRefer && !refers && lane < to.values().size(); lane++) {
                refers = objects.refersToDisplaced(to.values().get(lane)[cell]);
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

    private void plan(long entity, Value value, SharedObjectRestore objects, @Nullable OpaqueParts opaque) {
        Object previous = previous(entity);
        boolean isMark = pool.javaType() == EntityUnloaded.class;
        Carrier.Carried built;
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
                    model(),
                    built.raw(),
                    previous == null ? pool.type() : null);
        }
        Object stored = previous != null && staysInPlace(entity, value) ? previous : built.raw();
        if (stored != built.raw()) {
            objects.restorer().overwrite(model().modelOf(stored), stored, built.raw());
        }
        puts.add(() -> {
            pool.putRaw(entity, stored);
            pool.setExtras(entity, built.extras());
        });
    }

    static EcsException cannotBuild(String what, long entity, ValueException cause) {
        return new EcsException(
                EcsException.Reason.BAD_VALUE,
                "the recorded " + what + " of " + Lookup.text(entity) + " cannot be built: " + cause.getMessage(),
                cause);
    }

    /** Splits a recorded component into the fields that its class has and the extra ones that came from a file. */
    private Extras split(PoolAccess of, Value value) {
        return Extras.split(world.schema(), new Kind.Named(of.type().name()), value);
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

    private Carrier.Carried mark(long entity, Value value, SharedObjectRestore objects) {
        List<Carrier.Carried> held = new ArrayList<>();
        value.asStruct()
                .get(Snapshot.HELD)
                .asStruct()
                .fields()
                .forEach((type, component) ->
                        held.add(build(world.pool(typeOf(world, type)), entity, component, null, objects)));
        return new Carrier.Carried(pool, pool.type(), EntityUnloaded.holding(held), null);
    }

    /** Opaque and transient fields come from {@code previous}, or else have their defaults. */
    private Carrier.Carried build(
            PoolAccess of, long entity, Value value, @Nullable Object previous, SharedObjectRestore objects) {
        Class<?> javaType = of.javaType();
        if (javaType == null) {
            return new Carrier.Carried(of, of.type(), value, null);
        }
        ObjectRestorer restorer = objects.restorer();
        Value reference = objects.referenceTo(of, entity);
        if (reference != null) {
            return carried(
                    of,
                    restorer.build(modelOf(of), reference, previous),
                    split(of, value).unknown());
        }
        // A component that hides handles is recorded by itself, with any shared objects inside its value.
        Function<Value, Object> decode = known ->
                hidesHandles(javaType) ? of.decode(known, previous) : restorer.build(modelOf(of), known, previous);
        try {
            return new Carrier.Carried(of, of.type(), decode.apply(value), null);
        } catch (ValueException moreThanItsClass) {
            Extras parts = split(of, value);
            Object raw = HiddenHandles.conceal(
                    world.registry().type(javaType), decode.apply(parts.known()), parts.unknown());
            return carried(of, raw, parts.unknown().without(HiddenHandles.KEY));
        }
    }

    private boolean hidesHandles(Class<?> type) {
        return hiding.computeIfAbsent(
                type, first -> HiddenHandles.occurIn(world.registry().type(first)));
    }

    private static Carrier.Carried carried(PoolAccess of, Object raw, Value.Struct unknown) {
        return new Carrier.Carried(of, of.type(), raw, unknown.fields().isEmpty() ? null : unknown);
    }

    /** Removes components from the entities that remain. */
    void remove() {
        for (long entity : lost) {
            if (pool.javaType() == EntityUnloaded.class) {
                // Otherwise the mark would restore the components that it holds, in addition to the recorded ones.
                Unloading.forget(world, entity, undo -> {});
            }
            pool.remove(entity);
        }
    }

    void put() {
        puts.forEach(Runnable::run);
    }
}
