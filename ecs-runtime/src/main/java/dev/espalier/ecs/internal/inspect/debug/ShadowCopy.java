package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one field location in a pool, or of the set of live entities, to compare the world with. A plain field
 * write sends no notification, so comparing is the only way to detect one.
 */
final class ShadowCopy {
    /** Receives each difference. A null stands for absence, and the null value for a value that is not kept. */
    @FunctionalInterface
    interface Sink {
        void differs(long entity, @Nullable Value old, @Nullable Value now);
    }

    private static final int BYTES_A_SLOT = 16;

    private final WorldAccess world;
    private final @Nullable FieldLocation location;
    private final boolean keepsValues;
    private final long @Nullable [] pinned;
    private final @Nullable PrimitiveFieldReader primitive;
    // These arrays are indexed by slot, or by position among the pinned entities.
    private final BitSet known = new BitSet();
    private final BitSet behindNull = new BitSet();
    private long[] handles = {};
    private long[] keys = {};
    private @Nullable Value[] values = {};
    private @Nullable PoolAccess pool;
    private boolean refusesOpaque;

    private ShadowCopy(
            WorldAccess world, @Nullable FieldLocation location, boolean keepsValues, long @Nullable [] pinned) {
        this.world = world;
        this.location = location;
        this.keepsValues = keepsValues;
        this.pinned = location != null && location.isGlobal() ? new long[] {WorldAccess.GLOBALS} : pinned;
        PrimitiveFieldReader reader = location != null && keepsValues ? location.reader(world) : null;
        primitive = reader != null && reader.type().isPrimitive() ? reader : null;
    }

    /** Tracks the value at a location, on these entities or on all. */
    static ShadowCopy ofValues(WorldAccess world, FieldLocation location, long @Nullable [] pinned) {
        return new ShadowCopy(world, location, true, pinned).filled();
    }

    /** As {@link #ofValues}, but refuses a value that turns out to be opaque, whose changes it would miss. */
    static ShadowCopy ofChanges(WorldAccess world, FieldLocation location, long @Nullable [] pinned) {
        ShadowCopy shadow = new ShadowCopy(world, location, true, pinned);
        shadow.refusesOpaque = true;
        return shadow.filled();
    }

    /** Tracks which entities have a component. */
    static ShadowCopy ofPresence(WorldAccess world, FieldLocation location, long @Nullable [] pinned) {
        return new ShadowCopy(world, location, false, pinned).filled();
    }

    /** Tracks which entities are alive. An entity's value is the name that it had when it was first seen. */
    static ShadowCopy ofEntities(WorldAccess world, long @Nullable [] pinned) {
        return new ShadowCopy(world, null, false, pinned).filled();
    }

    private ShadowCopy filled() {
        scan((entity, old, now) -> {});
        return this;
    }

    /** Reports what differs from the last scan. */
    void scan(Sink sink) {
        HeapBudget.charge((long) BYTES_A_SLOT * handles.length);
        if (location != null && (pool == null || pool.javaType() == null)) {
            // A pool with no class may be dropped, or replaced when its class becomes available.
            pool = location.pool(world);
        }
        if (pinned == null) {
            scanAll(sink);
            return;
        }
        for (int i = 0; i < pinned.length; i++) {
            if (location == null ? world.entities().isAlive(pinned[i]) : pool != null && pool.has(pinned[i])) {
                visit(i, pinned[i], sink);
            } else if (known.get(i)) {
                forget(i, sink);
            }
        }
    }

    private void scanAll(Sink sink) {
        int from = 0;
        for (long entity = next(0); entity != HandleBits.NONE; entity = next(from)) {
            int slot = HandleBits.index(entity);
            if (slot != from) {
                forgetBetween(from, slot, sink);
            }
            visit(slot, entity, sink);
            from = slot + 1;
        }
        forgetBetween(from, Integer.MAX_VALUE, sink);
    }

    private long next(int slot) {
        return location == null ? world.entities().next(slot) : pool == null ? HandleBits.NONE : pool.next(slot);
    }

    private void forgetBetween(int from, int to, Sink sink) {
        for (int at = known.nextSetBit(from); at >= 0 && at < to; at = known.nextSetBit(at + 1)) {
            forget(at, sink);
        }
    }

    private void visit(int at, long entity, Sink sink) {
        if (at >= handles.length || handles[at] != entity) {
            meet(at, entity, sink);
        } else if (primitive != null) {
            boolean present = primitive.read(entity);
            if (present == behindNull.get(at) || (present && primitive.keys()[0] != keys[at])) {
                Value old = kept(at);
                behindNull.set(at, !present);
                keys[at] = primitive.keys()[0];
                sink.differs(entity, old, kept(at));
            }
        } else if (keepsValues) {
            Value old = values[at];
            Value now = read(entity);
            if (!now.equals(old)) {
                values[at] = now;
                sink.differs(entity, old, now);
            }
        }
    }

    private void meet(int at, long entity, Sink sink) {
        if (known.get(at)) {
            forget(at, sink);
        }
        if (at >= handles.length) {
            int size = Math.max(at + 1, handles.length + handles.length / 2);
            HeapBudget.require((long) BYTES_A_SLOT * size);
            HeapBudget.charge((long) BYTES_A_SLOT * (size - handles.length));
            handles = Arrays.copyOf(handles, size);
            keys = primitive == null ? keys : Arrays.copyOf(keys, size);
            values = primitive == null ? Arrays.copyOf(values, size) : values;
        }
        known.set(at);
        handles[at] = entity;
        if (primitive == null) {
            values[at] = read(entity);
        } else {
            behindNull.set(at, !primitive.read(entity));
            keys[at] = primitive.keys()[0];
        }
        sink.differs(entity, null, kept(at));
    }

    private void forget(int at, Sink sink) {
        long entity = handles[at];
        Value old = kept(at);
        known.clear(at);
        handles[at] = HandleBits.NONE;
        if (primitive == null) {
            values[at] = null;
        }
        sink.differs(entity, old, null);
    }

    private @Nullable Value kept(int at) {
        return primitive == null ? values[at] : behindNull.get(at) ? Value.ofNull() : primitive.valueOf(keys[at]);
    }

    private Value read(long entity) {
        if (location == null) {
            return Value.of(world.tree().name(entity));
        }
        if (!keepsValues) {
            return Value.ofNull();
        }
        Value value = location.read(Objects.requireNonNull(pool), entity);
        if (refusesOpaque && ValueTrees.isOpaque(value)) {
            throw location.notComparable("in " + WorldLookup.text(entity) + " it is opaque: "
                    + value.asStruct().get(ValueTrees.OPAQUE));
        }
        // A scan reads all that is kept, so its charges are the size of the copy.
        HeapBudget.charge(HeapBudget.isActive() ? ValueSize.ofTree(value) : 0);
        return value;
    }
}
