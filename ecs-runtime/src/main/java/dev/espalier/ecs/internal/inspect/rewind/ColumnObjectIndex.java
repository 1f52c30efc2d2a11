package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.TypeModel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An index of the objects in some columns, kept from tick to tick. Most cells hold the same object as before, and
 * comparing two references costs far less than looking one up.
 */
final class ColumnObjectIndex {
    private static final int BYTES_AN_OBJECT = 16;

    private final Map<Object, Column> columns = new HashMap<>();
    private final IdentityHashMap<Object, Places> places = new IdentityHashMap<>();
    private final IdentityHashMap<Object, TypeModel> repeated = new IdentityHashMap<>();

    private static final class Column {
        final TypeModel model;
        int[] slots = {};

        @Nullable
        Object[] held = {};

        boolean updated;

        Column(TypeModel model) {
            this.model = model;
        }
    }

    /** How many cells hold an object, and the slot of one that did. */
    private static final class Places {
        int count;
        int slot;
    }

    /** Sets a column's objects for this tick. The slots must be ascending, and both arrays are retained. */
    void update(Object key, TypeModel model, int[] slots, @Nullable Object[] held) {
        HeapBudget.charge((long) BYTES_AN_OBJECT * slots.length);
        Column column = columns.computeIfAbsent(key, first -> new Column(model));
        replace(column, slots, held);
        column.updated = true;
    }

    private void replace(Column column, int[] slots, @Nullable Object[] held) {
        int[] oldSlots = column.slots;
        @Nullable Object[] old = column.held;
        int at = 0;
        for (int cell = 0; cell < slots.length; cell++) {
            for (; at < oldSlots.length && oldSlots[at] < slots[cell]; at++) {
                remove(old[at]);
            }
            Object before = at < oldSlots.length && oldSlots[at] == slots[cell] ? old[at++] : null;
            if (before != held[cell]) {
                remove(before);
                add(held[cell], slots[cell], column.model);
            }
        }
        for (; at < old.length; at++) {
            remove(old[at]);
        }
        column.slots = slots;
        column.held = held;
    }

    private void add(@Nullable Object object, int slot, TypeModel model) {
        if (object != null) {
            Places known = places.computeIfAbsent(object, first -> new Places());
            known.slot = known.count == 0 ? slot : known.slot;
            if (++known.count == 2) {
                repeated.put(object, model);
            }
        }
    }

    private void remove(@Nullable Object object) {
        Places known = object == null ? null : places.get(object);
        if (known != null && --known.count < 2) {
            var unused = (known.count == 0 ? places : repeated).remove(object);
        }
    }

    /** Drops the columns that have had no update since the last call. */
    void dropIdleColumns() {
        columns.values().removeIf(column -> {
            boolean idle = !column.updated;
            if (idle) {
                replace(column, new int[0], new Object[0]);
            }
            column.updated = false;
            return idle;
        });
    }

    /** By class, the models of the columns. */
    Map<Class<?>, TypeModel> models() {
        Map<Class<?>, TypeModel> models = new HashMap<>();
        columns.values().forEach(column -> models.put(column.model.type(), column.model));
        return models;
    }

    boolean contains(Object object) {
        return places.containsKey(object);
    }

    /** Gives each object that several cells hold. */
    void eachRepeated(BiConsumer<Object, TypeModel> action) {
        repeated.forEach(action);
    }

    /** A slot in which a column holds this object, or -1. */
    int slotOf(Object key, Object object) {
        Places known = places.get(object);
        Column column = columns.get(key);
        if (known == null || column == null) {
            return -1;
        }
        int cell = Arrays.binarySearch(column.slots, known.slot);
        for (int next = 0; cell < 0 || column.held[cell] != object; cell = next++) {
            if (next == column.slots.length) {
                return -1;
            }
        }
        known.slot = column.slots[cell];
        return known.slot;
    }
}
