package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks which slots are alive, and what the engine does not record about them: generations, names and origins. */
public final class ForeignEntityTable {
    /** A new world's generations start above those of every earlier world, since it may get the same url. */
    private static final AtomicInteger HIGHEST_GENERATION = new AtomicInteger();

    private final int first = HIGHEST_GENERATION.incrementAndGet();
    private final BitSet held = new BitSet();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Integer, EntityOrigin> origins = new HashMap<>();
    private final Map<EntityOrigin.Load, Integer> loads = new LinkedHashMap<>();
    private long[] alive = new long[1];
    private int[] deaths = new int[Long.SIZE];
    private volatile List<ObjIntConsumer<@Nullable Class<?>>> observers = List.of();
    private int top;
    private int count;

    ForeignEntityTable() {}

    /** The engine has an entity in this slot. */
    public void appeared(int slot) {
        if (slot >= deaths.length) {
            alive = Arrays.copyOf(alive, 2 * (slot / Long.SIZE) + 1);
            deaths = Arrays.copyOf(deaths, alive.length * Long.SIZE);
        }
        if (!isAlive(slot)) {
            alive[slot / Long.SIZE] |= 1L << slot;
            top = Math.max(top, slot + 1);
            count++;
            changing(slot, null);
        }
    }

    /** The engine has destroyed this slot's entity. Its handle is permanently stale, unless undo holds it. */
    public void vanished(int slot) {
        if (isAlive(slot)) {
            clear(slot);
            age(slot);
        }
    }

    /** The game has taken back a slot that undo held. Its handle is permanently stale. */
    public void reclaimed(int slot) {
        if (held.get(slot)) {
            release(slot);
        }
    }

    public boolean isAlive(int slot) {
        return slot >= 0 && slot < top && (alive[slot / Long.SIZE] & (1L << slot)) != 0;
    }

    /** Whether undo may bring this slot's entity back. */
    public boolean isHeld(int slot) {
        return held.get(slot);
    }

    /** The lowest live slot at or after this one, or -1. */
    public int next(int slot) {
        long mask = -1L << slot;
        for (int word = slot / Long.SIZE; slot >= 0 && word < alive.length; word++) {
            if ((alive[word] & mask) != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(alive[word] & mask);
            }
            mask = -1L;
        }
        return -1;
    }

    void bury(int slot) {
        clear(slot);
        held.set(slot);
    }

    void revive(int slot) {
        held.clear(slot);
        appeared(slot);
    }

    void release(int slot) {
        held.clear(slot);
        if (!isAlive(slot)) {
            age(slot);
        }
    }

    private void clear(int slot) {
        alive[slot / Long.SIZE] &= ~(1L << slot);
        count--;
        // The test spares the game's thread a boxed key for each entity that dies.
        if (!names.isEmpty() || !origins.isEmpty()) {
            names.remove(slot);
            setOrigin(slot, null);
        }
        changing(slot, null);
    }

    /** Any thread. */
    public boolean isObserved() {
        return !observers.isEmpty();
    }

    /** A slot's component of this class is about to be added, replaced or removed. With null, any may have been. */
    public void changing(int slot, @Nullable Class<?> type) {
        List<ObjIntConsumer<@Nullable Class<?>>> told = observers;
        for (int i = 0; i < told.size(); i++) {
            told.get(i).accept(type, slot);
        }
    }

    /** Adds an observer of {@link #changing}, and returns what removes it. */
    Runnable observe(ObjIntConsumer<@Nullable Class<?>> observer) {
        observers = Stream.concat(observers.stream(), Stream.of(observer)).toList();
        return () -> observers =
                observers.stream().filter(other -> !other.equals(observer)).toList();
    }

    private void age(int slot) {
        int generation = first + ++deaths[slot];
        if (generation > HIGHEST_GENERATION.get()) {
            HIGHEST_GENERATION.accumulateAndGet(generation, Math::max);
        }
    }

    int count() {
        return count;
    }

    boolean isAlive(long handle) {
        int slot = HandleBits.index(handle);
        return isAlive(slot) && handle(slot) == handle;
    }

    /** The handle of a slot's entity; for a free slot, a stale one. 0 for a negative slot. */
    public long handle(int slot) {
        if (slot < 0) {
            return HandleBits.NONE;
        }
        int[] known = deaths;
        int died = slot < known.length ? known[slot] : 0;
        boolean free = died > 0 && !isAlive(slot) && !held.get(slot);
        return HandleBits.of(slot, first + died - (free ? 1 : 0));
    }

    /** How many live slots lie below this one. */
    int rank(int slot) {
        int below = Long.bitCount(alive[slot / Long.SIZE] & ~(-1L << slot));
        for (int word = 0; word < slot / Long.SIZE; word++) {
            below += Long.bitCount(alive[word]);
        }
        return below;
    }

    /** The live slot that has this rank, or -1. */
    int atRank(int rank) {
        int left = rank;
        int word = 0;
        for (; word < alive.length && Long.bitCount(alive[word]) <= left; word++) {
            left -= Long.bitCount(alive[word]);
        }
        int slot = next(word * Long.SIZE);
        for (; slot >= 0 && left > 0; left--) {
            slot = next(slot + 1);
        }
        return slot;
    }

    SlotTable table() {
        int[] generations = new int[top];
        Arrays.setAll(generations, slot -> first + deaths[slot] + (held.get(slot) ? 1 : 0));
        return new SlotTable(
                generations,
                IntStream.range(0, top).filter(slot -> !isAlive(slot)).toArray());
    }

    @Nullable
    String name(int slot) {
        return names.isEmpty() ? null : names.get(slot);
    }

    void rename(int slot, @Nullable String name) {
        names.compute(slot, (key, old) -> name);
    }

    @Nullable
    EntityOrigin origin(int slot) {
        return origins.get(slot);
    }

    void setOrigin(int slot, @Nullable EntityOrigin origin) {
        EntityOrigin old = origin == null ? origins.remove(slot) : origins.put(slot, origin);
        if (origin != null) {
            loads.merge(origin.load(), 1, Integer::sum);
        }
        if (old != null) {
            loads.computeIfPresent(old.load(), (load, users) -> users == 1 ? null : users - 1);
        }
    }

    List<EntityOrigin.Load> loads() {
        return List.copyOf(loads.keySet());
    }
}
