package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.binding.PoolBinding;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The components of one type, by slot. It trusts its callers to have checked the entity. */
public abstract sealed class ComponentStore permits ObjectStore, TagStore, GlobalStore, ColumnStore, CustomStore {
    private static final char[] FIRST = {0};

    private final SlotBitmap present = new SlotBitmap();
    private final PoolBinding binding;
    private final HookQueue signals;
    private int readers;
    private @Nullable PassGuard guard;
    // The size is their difference and the version their sum, so that an add or a remove counts only once.
    private long gained;
    private long lost;
    // False while there is no order, extras or observer, so that the common store tests one flag for all three.
    private boolean hasBookkeeping;
    private @Nullable VisitOrder order;
    private @Nullable Map<Integer, Value.Struct> extras;
    private StoreObserver[] observers = {};
    private @Nullable SlotBitmap off;
    private @Nullable IntConsumer disabler;

    ComponentStore(PoolBinding binding, HookQueue signals) {
        this.binding = binding;
        this.signals = signals;
    }

    public final PoolBinding binding() {
        return binding;
    }

    public final HookQueue signals() {
        return signals;
    }

    public final SlotBitmap present() {
        return present;
    }

    public final int size() {
        return (int) (gained - lost);
    }

    /** Increases whenever {@link #present} or {@link #enabledWord} would answer differently. */
    public final long version() {
        return gained + lost;
    }

    public final boolean has(int slot) {
        return present.get(slot);
    }

    /** The component, or null if the slot has none. */
    public abstract @Nullable Object find(int slot);

    /** The components on a page, by offset, where they are stored so. For a null in it, ask {@link #find}. */
    public @Nullable Object[] page(int page) {
        return noPage();
    }

    /** A page of nulls. */
    public static @Nullable Object[] noPage() {
        return PagedArray.EMPTY;
    }

    /** The name of this way to store components. */
    public abstract String storage();

    /** Whether a read gives the same object that was stored. */
    public final boolean keepsObjects() {
        return this instanceof ObjectStore;
    }

    abstract void write(int slot, Object component);

    abstract void erase(int slot);

    abstract void eraseAll();

    /** Whether {@link #erase} has anything to do. */
    boolean needsErasing() {
        return true;
    }

    /** An estimate of the memory in use. */
    public long bytes() {
        return present.bytes();
    }

    /** Gives a component to a slot that has none. */
    public final void add(int slot, Object component) {
        requireUnread(slot);
        addPlainly(slot, component);
        if (hasBookkeeping) {
            afterAdd(slot);
        }
    }

    /** Whether an add or a remove can neither fail nor require any notification. */
    public final boolean isPlain() {
        return readers == 0 && isUnobserved();
    }

    /** As {@link #isPlain}, for a change that the passes in progress permit. */
    public final boolean isUnobserved() {
        return !hasBookkeeping && !(this instanceof CustomStore);
    }

    /** As {@link #add}, for a store that {@link #isPlain}. */
    public final void addPlainly(int slot, Object component) {
        write(slot, component);
        present.set(slot);
        gained++;
    }

    /** Counts the slots from one up to another as present, once their components are written. */
    final void gainRun(int from, int to) {
        for (int slot = from; slot < to; slot = (slot | 63) + 1) {
            present.setWord(slot >>> 6, (-1L << slot) & (to - 1 > (slot | 63) ? -1L : -1L >>> -to));
        }
        gained += to - from;
    }

    private void afterAdd(int slot) {
        if (order != null) {
            order.admit(slot);
        }
        for (StoreObserver observer : observers) {
            observer.added(slot);
        }
        signals.flush();
    }

    /** Swaps the component of a slot that has one. This is not a structural change. */
    public final void replace(int slot, Object component) {
        if (observers.length == 0) {
            write(slot, component);
            return;
        }
        Object old = Objects.requireNonNull(find(slot));
        write(slot, component);
        for (StoreObserver observer : observers) {
            observer.replaced(slot, old);
        }
        signals.flush();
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
        requireUnread(slot);
        Object old = hasBookkeeping ? find(slot) : null;
        erase(slot);
        present.clear(slot);
        lost++;
        if (old != null) {
            afterRemove(slot, old);
        }
    }

    /** Takes the component from a slot that has one and may lose it. Returns false if others must be notified. */
    public final boolean dropQuietly(int slot) {
        if (hasBookkeeping) {
            return false;
        }
        present.clear(slot);
        lost++;
        // Testing for the most common store class keeps this call direct in a game that uses every kind of store.
        if (this instanceof ObjectStore objects) {
            objects.erase(slot);
        } else {
            erase(slot);
        }
        return true;
    }

    private void afterRemove(int slot, Object old) {
        if (extras != null) {
            extras.remove(slot);
        }
        for (StoreObserver observer : observers) {
            observer.removed(slot, old);
        }
        signals.flush();
    }

    /** Gives components to those of a word's slots that have none. */
    public final void addWord(int word, long slots, IntFunction<Object> components) {
        long missing = slots & ~present.word(word);
        if (missing != 0 && !hasBookkeeping && this instanceof TagStore) {
            requireUnread();
            write(0, components.apply((word << 6) + Long.numberOfTrailingZeros(missing)));
            present.setWord(word, missing);
            gained += Long.bitCount(missing);
            return;
        }
        for (; missing != 0; missing &= missing - 1) {
            int slot = (word << 6) + Long.numberOfTrailingZeros(missing);
            add(slot, components.apply(slot));
        }
    }

    /** Takes the components from those of a word's slots that have one. */
    public final void removeWord(int word, long slots) {
        long held = slots & present.word(word);
        if (held == 0) {
            return;
        }
        requireUnread();
        for (long rest = hasBookkeeping || needsErasing() ? held : 0; rest != 0; rest &= rest - 1) {
            int slot = (word << 6) + Long.numberOfTrailingZeros(rest);
            if (hasBookkeeping) {
                remove(slot);
            } else {
                erase(slot);
            }
        }
        if (!hasBookkeeping) {
            present.clearWord(word, held);
            lost += Long.bitCount(held);
        }
    }

    public final void clear() {
        if (observers.length > 0) {
            for (int slot : slots()) {
                remove(slot);
            }
        }
        eraseAll();
        present.clearAll();
        lost = ++gained;
        order = null;
        extras = null;
        off = null;
        updateHasBookkeeping();
    }

    public final void observe(StoreObserver observer) {
        observers = Stream.concat(Arrays.stream(observers), Stream.of(observer)).toArray(StoreObserver[]::new);
        updateHasBookkeeping();
    }

    public final void stopObserving(StoreObserver observer) {
        observers = Arrays.stream(observers).filter(other -> other != observer).toArray(StoreObserver[]::new);
        updateHasBookkeeping();
    }

    /** Whether the game's own code is notified of its changes. */
    public final boolean isHooked() {
        return Arrays.stream(observers).anyMatch(StoreObserver::isHook);
    }

    private void updateHasBookkeeping() {
        hasBookkeeping = order != null || extras != null || observers.length > 0;
    }

    /** Tells the observers that components on one page were handed out for writing. */
    public final void touch(int base, char[] offsets, int length) {
        for (StoreObserver observer : observers) {
            observer.touched(base, offsets, length);
        }
        signals.flush();
    }

    public final void touch(int slot) {
        touch(slot, FIRST, 1);
    }

    /** The slots of a word whose component views may see. */
    public final long enabledWord(int word) {
        SlotBitmap disabled = off;
        return disabled == null ? present.word(word) : present.word(word) & ~disabled.word(word);
    }

    /** Whether any component here has ever been disabled. */
    public final boolean mayBeDisabled() {
        return off != null;
    }

    public final boolean isDisabled(int slot) {
        return off != null && off.get(slot);
    }

    /** Hides a slot from views, or shows it again, whether or not it has the component now. */
    public final void setDisabled(int slot, boolean disabled) {
        if (disabled != isDisabled(slot)) {
            off = off == null ? new SlotBitmap() : off;
            if (disabled) {
                off.set(slot);
            } else {
                off.clear(slot);
            }
            gained++;
            lost++;
        }
    }

    /** Sets how {@link #disable} records the state, which the caller of {@link #setDisabled} keeps elsewhere. */
    public final void disableBy(IntConsumer recorder) {
        disabler = recorder;
    }

    /** Disables a component as the game would, in a store that has had a disabled one. */
    public final void disable(int slot) {
        if (!isDisabled(slot)) {
            Objects.requireNonNull(disabler).accept(slot);
        }
    }

    public final void beginReading(PassGuard passes) {
        readers++;
        if (guard == null) {
            guard = passes;
        }
    }

    public final void endReading() {
        readers--;
    }

    /** Refuses while a view iterates this store. */
    public final void requireUnread() {
        if (HookQueue.CHECKS && readers != 0) {
            throw signals.violation(iterating("the " + binding.label() + " pool"));
        }
    }

    /** Refuses while a view iterates this store, unless the passes permit a change to this entity. */
    public final void requireUnread(int slot) {
        if (readers != 0 && !Objects.requireNonNull(guard).permits(slot)) {
            requireUnread();
        }
    }

    public static EcsException iterating(String what) {
        return new EcsException(
                EcsException.Reason.ITERATING,
                what + " is being iterated, so only the current entity and new ones may come or go; record"
                        + " any other change in world.deferred(), and close any cursor that you leave early");
    }

    public final @Nullable VisitOrder order() {
        return order;
    }

    /** Sets the visit order to these slots, which are all of the store's; null means slot order. */
    public final void setOrder(int @Nullable [] slots) {
        requireUnread();
        order = slots == null ? null : new VisitOrder(slots);
        updateHasBookkeeping();
    }

    /** Every slot that has a component, in visit order. */
    public final int[] slots() {
        VisitOrder sorted = order;
        return sorted != null
                ? IntStream.range(0, sorted.size())
                        .map(sorted::slot)
                        .filter(this::has)
                        .toArray()
                : present.stream().toArray();
    }

    /** The fields that a file gave this component and its class lacks. */
    public final Value.@Nullable Struct extras(int slot) {
        return extras == null ? null : extras.get(slot);
    }

    public final void setExtras(int slot, Value.@Nullable Struct unknown) {
        if (unknown != null && !unknown.fields().isEmpty()) {
            if (extras == null) {
                extras = new HashMap<>();
                updateHasBookkeeping();
            }
            extras.put(slot, unknown);
        } else if (extras != null) {
            extras.remove(slot);
        }
    }
}
