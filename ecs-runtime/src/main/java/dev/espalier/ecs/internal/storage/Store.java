package dev.espalier.ecs.internal.storage;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.binding.Binding;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The components of one type, by slot. It trusts its callers to have checked the entity. */
public abstract sealed class Store permits ObjectStore, TagStore, GlobalStore {
    private final Bits present = new Bits();
    private final Binding binding;
    private int size;
    private int readers;
    private @Nullable VisitOrder order;
    private @Nullable Map<Integer, Value.Struct> extras;

    Store(Binding binding) {
        this.binding = binding;
    }

    public final Binding binding() {
        return binding;
    }

    public final Bits present() {
        return present;
    }

    public final int size() {
        return size;
    }

    public final boolean has(int slot) {
        return present.get(slot);
    }

    /** The component, or null if the slot has none. */
    public abstract @Nullable Object find(int slot);

    /** The components on a page, by offset. What it holds for an absent slot is null only in {@link ObjectStore}. */
    public abstract @Nullable Object[] page(int page);

    abstract void write(int slot, Object component);

    abstract void erase(int slot);

    abstract void eraseAll();

    /** An estimate of the memory in use. */
    public long bytes() {
        return present.bytes();
    }

    /** Gives a component to a slot that has none. */
    public final void add(int slot, Object component) {
        requireUnread();
        write(slot, component);
        present.set(slot);
        size++;
        if (order != null) {
            order.admit(slot);
        }
    }

    /** Swaps the component of a slot that has one. This is not a structural change. */
    public final void replace(int slot, Object component) {
        write(slot, component);
    }

    public final void put(int slot, Object component) {
        if (has(slot)) {
            replace(slot, component);
        } else {
            add(slot, component);
        }
    }

    /** Takes the component from a slot that has one. */
    public final void remove(int slot) {
        requireUnread();
        erase(slot);
        present.clear(slot);
        size--;
        if (extras != null) {
            extras.remove(slot);
        }
    }

    public final void clear() {
        eraseAll();
        present.clearAll();
        size = 0;
        order = null;
        extras = null;
    }

    public final void beginReading() {
        readers++;
    }

    public final void endReading() {
        readers--;
    }

    /** Refuses while a view iterates this store. */
    public final void requireUnread() {
        if (readers != 0) {
            throw iterating("the " + binding.label() + " pool");
        }
    }

    public static EcsException iterating(String what) {
        return new EcsException(
                EcsException.Reason.ITERATING,
                what + " cannot gain, lose or reorder entities while a view iterates it; record the change in"
                        + " world.deferred(), and close any cursor that you leave early");
    }

    public final @Nullable VisitOrder order() {
        return order;
    }

    /** Sets the visit order to these slots, which are all of the store's; null means slot order. */
    public final void setOrder(int @Nullable [] slots) {
        requireUnread();
        order = slots == null ? null : new VisitOrder(slots);
    }

    /** Every slot that has a component, in visit order. */
    public final int[] slots() {
        VisitOrder sorted = order;
        return sorted != null
                ? IntStream.range(0, sorted.size())
                        .map(sorted::slot)
                        .filter(this::has)
                        .toArray()
                : IntStream.iterate(present.next(0), slot -> slot >= 0, slot -> present.next(slot + 1))
                        .toArray();
    }

    /** The fields that a file gave this component and its class lacks. */
    public final Value.@Nullable Struct extras(int slot) {
        return extras == null ? null : extras.get(slot);
    }

    public final void setExtras(int slot, Value.@Nullable Struct unknown) {
        if (unknown != null && !unknown.fields().isEmpty()) {
            if (extras == null) {
                extras = new HashMap<>();
            }
            extras.put(slot, unknown);
        } else if (extras != null) {
            extras.remove(slot);
        }
    }
}
