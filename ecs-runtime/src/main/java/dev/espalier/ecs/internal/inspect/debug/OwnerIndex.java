package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Which positions each object belongs to. Many entities may share one object, and each entity has several. */
final class OwnerIndex {
    private static final int BYTES_AN_ENTRY = 56;

    /** One object of one position. It is in a list of each. */
    static final class Entry {
        final Object object;
        final int position;

        @Nullable
        Entry nextOfObject;

        private @Nullable Entry previousOfObject;
        private @Nullable Entry nextOfPosition;

        private Entry(Object object, int position) {
            this.object = object;
            this.position = position;
        }
    }

    private final IdentityHashMap<Object, Entry> byObject = new IdentityHashMap<>();
    private @Nullable Entry[] byPosition = {};
    private long entries;

    long bytes() {
        return BYTES_AN_ENTRY * entries;
    }

    @Nullable
    Entry first(Object object) {
        return byObject.get(object);
    }

    void add(Object object, int position) {
        if (position >= byPosition.length) {
            byPosition = Arrays.copyOf(byPosition, Math.max(position + 1, byPosition.length * 3 / 2));
        }
        for (Entry own = byPosition[position]; own != null; own = own.nextOfPosition) {
            if (own.object == object) {
                return;
            }
        }
        Entry entry = new Entry(object, position);
        Entry next = byObject.put(object, entry);
        if (next != null) {
            next.previousOfObject = entry;
        }
        entry.nextOfObject = next;
        entry.nextOfPosition = byPosition[position];
        byPosition[position] = entry;
        entries++;
    }

    boolean has(Object object, int position) {
        Entry own = firstAt(position);
        while (own != null && own.object != object) {
            own = own.nextOfPosition;
        }
        return own != null;
    }

    boolean hasAny(int position) {
        return firstAt(position) != null;
    }

    /** A removed entry still leads to the one after it, so this may be called while an object's entries are visited. */
    void clear(int position) {
        for (Entry entry = firstAt(position); entry != null; entry = entry.nextOfPosition) {
            Entry next = entry.nextOfObject;
            if (next != null) {
                next.previousOfObject = entry.previousOfObject;
            }
            if (entry.previousOfObject != null) {
                entry.previousOfObject.nextOfObject = next;
            } else if (next != null) {
                byObject.put(entry.object, next);
            } else {
                byObject.remove(entry.object);
            }
            byPosition[position] = null;
            entries--;
        }
    }

    private @Nullable Entry firstAt(int position) {
        return position < byPosition.length ? byPosition[position] : null;
    }

    /** Whether the inspector's memory has room for this many more entries. */
    static boolean fits(long more) {
        try {
            HeapBudget.require(BYTES_AN_ENTRY * more);
            return true;
        } catch (HeapBudget.Exceeded e) {
            return false;
        }
    }
}
