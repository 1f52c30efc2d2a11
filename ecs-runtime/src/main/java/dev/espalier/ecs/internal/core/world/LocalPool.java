package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.BoundPool;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.PoolBinding;
import dev.espalier.ecs.internal.core.storage.ColumnStore;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.GlobalStore;
import dev.espalier.ecs.internal.core.storage.ObjectStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.storage.WorldSchema;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adapts a store to {@link PoolAccess}, which works with handles and values. Two that wrap one store are equal. */
record LocalPool(ComponentStore store, SlotAllocator slots, WorldSchema types) implements BoundPool {

    @Override
    public @Nullable String globalName() {
        return store instanceof GlobalStore global ? global.name() : null;
    }

    @Override
    public String storage() {
        return store.storage();
    }

    @Override
    public int size() {
        return store.size();
    }

    @Override
    public long bytes() {
        return store.bytes();
    }

    @Override
    public boolean has(long entity) {
        return store instanceof GlobalStore
                ? entity == WorldAccess.GLOBALS && store.has(GlobalStore.SLOT)
                : slots.isCurrent(entity) && store.has((int) entity);
    }

    @Override
    public long next(int slot) {
        int found = store.present().next(slot);
        if (store instanceof GlobalStore) {
            return found < 0 ? HandleBits.NONE : WorldAccess.GLOBALS;
        }
        return slots.handleOrNone(found);
    }

    @Override
    public Runnable observe(Observer observer) {
        StoreObserver relay = new StoreObserver() {
            @Override
            public void added(int slot) {
                observer.changed(slot, true);
            }

            @Override
            public void replaced(int slot, Object old) {
                observer.changed(slot, !store.keepsObjects());
            }

            @Override
            public void removed(int slot, Object old) {
                observer.changed(slot, true);
            }
        };
        store.observe(relay);
        return () -> store.stopObserving(relay);
    }

    @Override
    public long word(int index) {
        return store.present().word(index);
    }

    @Override
    public long @Nullable [] order() {
        return store.order() == null
                ? null
                : Arrays.stream(store.slots()).mapToLong(slots::handle).toArray();
    }

    @Override
    public void setOrder(long[] entities) {
        store.setOrder(Arrays.stream(entities).mapToInt(slots::require).toArray());
    }

    @Override
    public Runnable write(long entity, FieldPath path, Value value) {
        Runnable back = remember(entity, path);
        if (extras(entity) == null) {
            putRaw(entity, binding().write(raw(entity), path, value));
        } else {
            ExtraFields parts = split(path.set(read(entity), value));
            if (isDeclared(entity, path)) {
                putRaw(entity, binding().write(raw(entity), path, path.get(parts.known())));
            }
            setExtras(entity, parts.unknown());
        }
        return back;
    }

    @Override
    public Runnable remember(long entity, FieldPath path) {
        Value.Struct extras = extras(entity);
        if (extras != null && !isDeclared(entity, path)) {
            return () -> setExtras(entity, extras);
        }
        Object remembered = binding().remember(raw(entity), path);
        return () -> {
            putRaw(entity, binding().restore(raw(entity), path, remembered));
            setExtras(entity, extras);
        };
    }

    private boolean isDeclared(long entity, FieldPath path) {
        Value at = binding().read(raw(entity), FieldPath.root());
        for (FieldPath.Step step : path.steps()) {
            if (step instanceof FieldPath.Key key && at instanceof Value.Struct struct && !struct.has(key.name())) {
                return false;
            }
            at = new FieldPath(List.of(step)).get(at);
        }
        return true;
    }

    private ExtraFields split(Value whole) {
        return ExtraFields.split(types.schema(), new Kind.Named(type().name()), whole);
    }

    @Override
    public Object copy(Object raw, LongUnaryOperator relink) {
        return raw instanceof ComponentCarrier carrier
                ? carrier.copy(relink)
                : binding().copy(raw, relink);
    }

    @Override
    public Object raw(long entity) {
        Object raw = store.find(slot(entity));
        if (raw == null) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_COMPONENT,
                    WorldLookup.text(entity) + " has no " + binding().label());
        }
        return raw;
    }

    @Override
    public void putRaw(long entity, Object raw) {
        store.put(slot(entity), raw);
    }

    @Override
    public int[] occupied() {
        int[] found = new int[store.size()];
        int count = 0;
        for (int word = 0; count < found.length; word++) {
            for (long rest = store.present().word(word); rest != 0; rest &= rest - 1) {
                found[count++] = (word << 6) + Long.numberOfTrailingZeros(rest);
            }
        }
        return found;
    }

    @Override
    public boolean rawAll(int[] occupied, int from, int count, Object[] into) {
        for (int i = 0; !store.isPlain() && i < count; i++) {
            if (store.extras(occupied[from + i]) != null) {
                return false;
            }
        }
        if (store instanceof ObjectStore && isRun(occupied, from, count)) {
            int first = occupied[from];
            System.arraycopy(store.page(first >>> SlotBitmap.PAGE_SHIFT), first & SlotBitmap.PAGE_MASK, into, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = Objects.requireNonNull(store.find(occupied[from + i]));
            }
        }
        return true;
    }

    @Override
    public void rawWord(int index, long some, Object[] into) {
        int first = index << 6;
        if (some == -1L && store instanceof ObjectStore) {
            System.arraycopy(
                    store.page(first >>> SlotBitmap.PAGE_SHIFT), first & SlotBitmap.PAGE_MASK, into, 0, Long.SIZE);
            return;
        }
        int count = 0;
        for (long rest = some; rest != 0; rest &= rest - 1) {
            into[count++] = Objects.requireNonNull(store.find(first + Long.numberOfTrailingZeros(rest)));
        }
    }

    @Override
    public @Nullable IntFunction<Object> column(String field) {
        return store instanceof ColumnStore columns ? columns.column(field) : null;
    }

    @Override
    public void entitiesOfWord(int index, long some, long[] into) {
        int count = 0;
        for (long rest = some; rest != 0; rest &= rest - 1) {
            into[count++] = slots.handle((index << 6) + Long.numberOfTrailingZeros(rest));
        }
    }

    /** Whether there are slots, and they follow one another on one page. */
    private static boolean isRun(int[] occupied, int from, int count) {
        int gaps = 0;
        for (int i = 1; i < count; i++) {
            gaps |= occupied[from + i] - occupied[from] - i;
        }
        return count > 0 && gaps == 0 && (occupied[from] & SlotBitmap.PAGE_MASK) + count <= SlotBitmap.PAGE_SIZE;
    }

    @Override
    public void putAllRaw(long[] entities, Object[] raws) {
        if (!(store instanceof ObjectStore objects
                && isLiveRun(entities, raws.length)
                && objects.addRun(HandleBits.index(entities[0]), raws))) {
            BoundPool.super.putAllRaw(entities, raws);
        }
    }

    /** Whether there are entities, all alive, in slots that follow one another. */
    private boolean isLiveRun(long[] entities, int count) {
        int first = count == 0 ? 0 : HandleBits.index(entities[0]);
        for (int i = 0; i < count; i++) {
            if (HandleBits.index(entities[i]) != first + i || !slots.isCurrent(entities[i])) {
                return false;
            }
        }
        for (int slot = first; slot < first + count; slot = (slot | 63) + 1) {
            int alive = Long.numberOfTrailingZeros(~(slots.alive().word(slot >>> 6) >>> slot));
            if (slot + alive < Math.min(first + count, (slot | 63) + 1)) {
                return false;
            }
        }
        return count > 0;
    }

    @Override
    public boolean remove(long entity) {
        boolean had = has(entity);
        if (had) {
            store.remove(slot(entity));
        }
        return had;
    }

    @Override
    public Value.@Nullable Struct extras(long entity) {
        return store.extras(slot(entity));
    }

    @Override
    public void setExtras(long entity, Value.@Nullable Struct extras) {
        store.setExtras(slot(entity), extras);
    }

    @Override
    public PoolBinding binding() {
        return store.binding();
    }

    private int slot(long entity) {
        return store instanceof GlobalStore ? GlobalStore.SLOT : slots.require(entity);
    }
}
