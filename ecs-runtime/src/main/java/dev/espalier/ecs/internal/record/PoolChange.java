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
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a restore does to one pool. A component that is there already keeps its object, since systems may hold on to it.
 * It is replaced where hooks listen, which then get the old object and the new one as after a {@code put}.
 */
final class PoolChange {
    private final LocalWorld world;
    private final PoolAccess pool;
    private final boolean writesInPlace;
    private final List<Long> lost = new ArrayList<>();
    private final List<Runnable> puts = new ArrayList<>();
    private final List<Rebuilt> withOpaque = new ArrayList<>();
    private @Nullable IdentityHashMap<Object, Boolean> shared;

    private record Rebuilt(long entity, Value recorded, Object raw, boolean isNew) {}

    private PoolChange(LocalWorld world, PoolAccess pool, Store store) {
        this.world = world;
        this.pool = pool;
        Class<?> javaType = pool.javaType();
        writesInPlace = javaType != null
                && !javaType.isRecord()
                && javaType != EntityUnloaded.class
                && pool.type().form() == TypeDef.Form.STRUCT
                && !store.isHooked()
                && !HiddenHandles.occurIn(world.registry().type(javaType));
    }

    /** The arrays hold the live entities by slot. */
    static PoolChange ofPool(LocalWorld world, String key, Sheet from, Sheet to, long[] before, long[] after) {
        String name = key.substring(Snapshot.POOL.length());
        PoolChange change = new PoolChange(world, world.pool(typeOf(world, name)), storeOf(world, name));
        from.compare(to, (slot, old, now) -> {
            if (slot < before.length && slot < after.length && before[slot] == after[slot]) {
                change.note(after[slot], old < 0 ? null : from, old, now < 0 ? null : to.value(now));
            }
        });
        // Another entity in the same slot needs its component, even if that equals the one that is going.
        for (int cell = 0; cell < to.size(); cell++) {
            int slot = to.rows()[cell];
            if (slot >= before.length || before[slot] != after[slot]) {
                change.note(after[slot], null, 0, to.value(cell));
            }
        }
        return change;
    }

    static PoolChange ofGlobal(LocalWorld world, String key, Sheet from, Sheet to) {
        String component = key.substring(Snapshot.GLOBAL.length());
        String typeName = Item.typeOf(component);
        String name = typeName.equals(component) ? null : component.substring(typeName.length() + 1);
        TypeDef type = typeOf(world, typeName);
        PoolChange change = new PoolChange(
                world,
                world.global(type, name),
                world.stores().global(world.stores().bind(type), name));
        from.compare(
                to,
                (row, old, now) ->
                        change.note(WorldAccess.GLOBALS, old < 0 ? null : from, old, now < 0 ? null : to.value(now)));
        return change;
    }

    static Store storeOf(LocalWorld world, String type) {
        return world.stores().pool(world.stores().bind(typeOf(world, type)));
    }

    static TypeDef typeOf(LocalWorld world, String name) {
        TypeDef known = world.schema().find(name);
        return known != null ? known : TypeDef.untyped(name);
    }

    private void note(long entity, @Nullable Sheet from, int cell, @Nullable Value value) {
        if (value == null) {
            lost.add(entity);
            return;
        }
        Object previous = from == null ? null : pool.raw(entity);
        Carrier.Carried built;
        try {
            built = pool.javaType() == EntityUnloaded.class ? mark(value) : build(pool, value, previous);
        } catch (ValueException e) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "the recorded " + pool.type().shortName() + " of " + Lookup.text(entity) + " cannot be built: "
                            + e.getMessage(),
                    e);
        }
        if (pool.javaType() != null && pool.javaType() != EntityUnloaded.class && Trees.holdsOpaque(value)) {
            withOpaque.add(new Rebuilt(entity, value, built.raw(), previous == null));
        }
        if (writesInPlace
                && previous != null
                && from != null
                && from.value(cell) instanceof Value.Struct old
                && value instanceof Value.Struct now
                && old.fields().keySet().equals(now.fields().keySet())
                && previous.getClass() == pool.javaType()
                && built.extras() == null
                && pool.extras(entity) == null
                && !isShared(previous)) {
            puts.add(() -> now.fields().forEach((field, part) -> {
                if (!part.equals(old.get(field))) {
                    pool.write(entity, FieldPath.root().key(field), part);
                }
            }));
        } else {
            puts.add(() -> {
                pool.putRaw(entity, built.raw());
                pool.setExtras(entity, built.extras());
            });
        }
    }

    /** Refuses if a component would have null where it had an opaque object, which the game's systems would trip over. */
    void requireWhole(Set<String> opaqueInUse) {
        for (Rebuilt each : withOpaque) {
            Value built = valueOf(world.registry().type(Objects.requireNonNull(pool.javaType())), each.raw());
            Trees.walk(each.recorded(), (path, part) -> {
                // A component's own opaque field is recorded alike whether or not it is set.
                boolean had = part.equals(PoolCapture.NOT_RECORDED)
                        ? each.isNew() && opaqueInUse.contains(pool.type().name() + "." + path)
                        : Trees.isOpaque(part);
                if (had && isNullAt(built, path)) {
                    throw new EcsException(
                            EcsException.Reason.UNSUPPORTED,
                            "cannot restore: " + Trees.place(pool.type().shortName(), path) + " of "
                                    + Lookup.text(each.entity())
                                    + " is opaque and was not recorded, so it would come back as null. Choose a later tick, give the field a default, or"
                                    + " make it transient and fill it in an onAdd hook");
                }
            });
        }
    }

    private static <T> Value valueOf(TypeInfo<T> type, Object raw) {
        return type.toValue(type.javaType().cast(raw));
    }

    private static boolean isNullAt(Value whole, FieldPath path) {
        try {
            return path.get(whole).isNull();
        } catch (ValueException absent) {
            return true;
        }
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

    private Carrier.Carried mark(Value value) {
        List<Carrier.Carried> held = new ArrayList<>();
        value.asStruct()
                .get(Snapshot.HELD)
                .asStruct()
                .fields()
                .forEach((type, component) -> held.add(build(world.pool(typeOf(world, type)), component, null)));
        return new Carrier.Carried(pool, pool.type(), EntityUnloaded.holding(held), null);
    }

    /** Opaque and transient fields come from {@code previous}, or else have their defaults. */
    private Carrier.Carried build(PoolAccess of, Value value, @Nullable Object previous) {
        Class<?> javaType = of.javaType();
        if (javaType == null) {
            return new Carrier.Carried(of, of.type(), value, null);
        }
        try {
            return new Carrier.Carried(of, of.type(), of.decode(value, previous), null);
        } catch (ValueException moreThanItsClass) {
            TypeInfo<?> info = world.registry().type(javaType);
            Extras parts = Extras.split(world.schema(), new Kind.Named(of.type().name()), value);
            Object raw = HiddenHandles.conceal(info, of.decode(parts.known(), previous), parts.unknown());
            Value.Struct unknown = parts.unknown().without(HiddenHandles.KEY);
            return new Carrier.Carried(of, of.type(), raw, unknown.fields().isEmpty() ? null : unknown);
        }
    }

    /** Takes components from the entities that stay. */
    void remove() {
        for (long entity : lost) {
            if (pool.javaType() == EntityUnloaded.class) {
                // Otherwise the mark would give back what it holds, beside what the recording says.
                Unloading.forget(world, entity, undo -> {});
            }
            pool.remove(entity);
        }
    }

    void put() {
        puts.forEach(Runnable::run);
    }
}
