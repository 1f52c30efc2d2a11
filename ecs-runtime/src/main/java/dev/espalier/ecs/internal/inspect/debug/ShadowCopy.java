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
 * A copy of one field location in a pool, or of the set of live entities, to compare the world with. Comparing
 * finds any change, however it was made. A {@link WriteFollower} says when and where to compare, as far as it can.
 */
final class ShadowCopy {
    /** Receives each difference. A null stands for absence, and the null value for a value that is not kept. */
    @FunctionalInterface
    interface Sink {
        void differs(long entity, @Nullable Value old, @Nullable Value now);
    }

    private static final int BYTES_A_SLOT = 16;

    /** A pool up to this size is always compared whole, so that even a write that nothing reports has its system. */
    private static final int SMALL_POOL = 1000;

    /** How many slots of a larger pool each check searches for such a write. */
    private static final int AUDITED_SLOTS = 128;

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
    private Sink sink = (entity, old, now) -> {};
    private @Nullable ChangeDetector detector;
    private @Nullable WriteFollower follower;
    private int nextAudited;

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
        scan(true);
        return this;
    }

    /** From now on, differences go to this sink, some of them between scans. */
    void reportTo(ChangeDetector owner, Sink differences) {
        detector = owner;
        sink = differences;
        follow();
    }

    /** Starts to follow the pool's writes, once there is a pool with a class. It is tried once. */
    private void follow() {
        ChangeDetector owner = detector;
        if (owner == null || location == null || pool == null || pool.javaType() == null) {
            return;
        }
        detector = null;
        if (pinned != null || OwnerIndex.fits(2L * pool.size())) {
            WriteFollower made =
                    new WriteFollower(owner, this, pool, keepsValues ? location.steps() : null, pinned != null);
            follower = made;
            if (pinned != null) {
                made.index(0);
            } else {
                known.stream().forEach(made::index);
            }
        }
    }

    /** Reports what differs from the last scan, for a copy that follows no writes. */
    void scan(Sink differences) {
        sink = differences;
        scan(true);
    }

    /** Reports what differs from the last scan. Unless {@code whole}, it may trust the follower. */
    void scan(boolean whole) {
        HeapBudget.charge((long) BYTES_A_SLOT * handles.length);
        if (location != null && (pool == null || pool.javaType() == null)) {
            // A pool with no class may be dropped, or replaced when its class becomes available.
            pool = location.pool(world);
        }
        WriteFollower writes = follower;
        if (writes != null) {
            writes.compareChanged();
        }
        boolean heardAll = writes != null && writes.hasHeardAll() && !whole;
        if (pinned != null) {
            for (int i = 0; i < pinned.length; i++) {
                compareAt(i);
            }
            if (writes != null && !heardAll) {
                writes.index(0);
            }
        } else if (writes == null) {
            scanAll(sink);
        } else if (heardAll && handles.length > SMALL_POOL) {
            audit(writes);
        } else {
            scanAll((entity, old, now) -> {
                writes.index(HandleBits.index(entity));
                sink.differs(entity, old, now);
            });
        }
        follow();
    }

    /** Looks for a write that was not heard of, such as one by reflection. After one, every scan is whole. */
    private void audit(WriteFollower writes) {
        int end = Math.min(handles.length, nextAudited + AUDITED_SLOTS);
        boolean unheard = false;
        for (int at = nextAudited; at < end && !unheard; at++) {
            unheard = differsAt(at);
        }
        nextAudited = end % handles.length;
        if (unheard) {
            writes.distrust(() -> scanAll(sink));
        }
    }

    private boolean differsAt(int at) {
        long entity = holderAt(at);
        if (entity != handles[at] || entity == HandleBits.NONE || !keepsValues) {
            return entity != handles[at];
        }
        return primitive != null
                ? primitiveDiffers(at, primitive.read(entity))
                : !read(entity).equals(values[at]);
    }

    private boolean primitiveDiffers(int at, boolean present) {
        return present == behindNull.get(at)
                || (present && Objects.requireNonNull(primitive).keys()[0] != keys[at]);
    }

    /** How many entities are pinned. */
    int positions() {
        return Objects.requireNonNull(pinned).length;
    }

    /** The position of a slot's entity, or -1 if it is not tracked. */
    int positionOf(int slot) {
        int at = pinned == null ? slot : pinned.length - 1;
        while (pinned != null && at >= 0 && pinned[at] != WorldAccess.GLOBALS && HandleBits.index(pinned[at]) != slot) {
            at--;
        }
        return at;
    }

    /** The entity that is at a position now and has the component, or 0. */
    long holderAt(int at) {
        long entity = pinned != null ? pinned[at] : at < handles.length ? handles[at] : HandleBits.NONE;
        if (holds(entity)) {
            return entity;
        }
        entity = pinned != null ? HandleBits.NONE : world.entities().next(at);
        return HandleBits.index(entity) == at && holds(entity) ? entity : HandleBits.NONE;
    }

    private boolean holds(long entity) {
        return entity != HandleBits.NONE
                && (location == null ? world.entities().isAlive(entity) : pool != null && pool.has(entity));
    }

    void compareAt(int at) {
        long entity = holderAt(at);
        if (entity != HandleBits.NONE) {
            visit(at, entity, sink);
        } else if (known.get(at)) {
            forget(at, sink);
        }
    }

    /** Reports the loss of a position's entity, if another holds its slot by now. */
    void forgetIfSucceeded(int at) {
        long entity = holderAt(at);
        if (known.get(at) && entity != HandleBits.NONE && entity != handles[at]) {
            forget(at, sink);
        }
    }

    void close() {
        if (follower != null) {
            follower.close();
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
            if (primitiveDiffers(at, present)) {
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
