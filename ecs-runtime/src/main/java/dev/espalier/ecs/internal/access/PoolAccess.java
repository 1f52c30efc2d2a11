package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The components of one type. References in values are handles as text. A value that does not fit throws {@code
 * ValueException} and changes nothing. Methods that read or write a component need the entity to have it.
 *
 * <p>A <em>raw</em> component is what the pool stores: an instance of {@link #javaType}, or a {@link Value} where there
 * is no class.
 */
public interface PoolAccess {
    TypeDef type();

    /** The class of the raw components, or null where they are values. */
    @Nullable
    Class<?> javaType();

    /** The name of a named global; null otherwise. */
    @Nullable
    String globalName();

    /** {@code objects}, {@code tag}, {@code columns}, {@code custom} or {@code values}. */
    String storage();

    int size();

    /** An estimate of the memory that the pool and its components take. */
    long bytes();

    boolean has(long entity);

    /** The pool's entity in the lowest slot at or after this one, or 0. */
    long next(int slot);

    /** Its entities in slot order, each found when it is asked for. Not for a global. */
    default LongStream entities() {
        return LongStream.iterate(
                next(0), entity -> entity != HandleBits.NONE, entity -> next(HandleBits.index(entity) + 1));
    }

    /** Which of the 64 slots from {@code 64 * index} hold one of the pool's entities, lowest bit first. */
    default long word(int index) {
        return wordOf(this::next, index);
    }

    /** As {@link #word}, for any set of entities that has a {@link #next}. */
    static long wordOf(IntToLongFunction next, int index) {
        long word = 0;
        for (int slot = index << 6; slot >>> 6 == index; slot++) {
            long entity = next.applyAsLong(slot);
            slot = HandleBits.index(entity);
            if (entity == HandleBits.NONE || slot >>> 6 != index) {
                break;
            }
            word |= 1L << slot;
        }
        return word;
    }

    /** Every entity in visit order if the pool is sorted; null if it is visited in slot order. */
    long @Nullable [] order();

    /** Sets the visit order to these entities, which are all of the pool's. */
    void setOrder(long[] entities);

    /** The component, with any {@link #extras} after its own fields. */
    Value read(long entity);

    /** One place in the component, without encoding the rest. */
    Value read(long entity, FieldPath path);

    /** Writes one place, in place where the component is mutable. Returns an action that restores the same objects. */
    Runnable write(long entity, FieldPath path, Value value);

    /** Returns an action that restores the objects that are now at this path. */
    Runnable remember(long entity, FieldPath path);

    /** Builds a raw component without storing it. Opaque parts are taken from {@code previous}. */
    Object decode(Value value, @Nullable Object previous);

    /** A deep copy of a raw component, with each reference sent through {@code relink}; 0 makes it null. */
    Object copy(Object raw, LongUnaryOperator relink);

    Object raw(long entity);

    /** Whether a {@link #raw} component is a copy, so that only this interface can write its own fields. */
    default boolean givesCopies() {
        return false;
    }

    /** The game's own object that holds a component's fields, if there is one. */
    default @Nullable Object source(long entity) {
        return givesCopies() ? null : raw(entity);
    }

    /** Hears of components that come and go. It must neither throw nor change the world. */
    @FunctionalInterface
    interface Observer {
        /** {@code certain} says that a slot's component is being added, replaced or removed; else it may have been. */
        void changed(int slot, boolean certain);
    }

    /** Adds an observer and returns what removes it, or null if the engine cannot tell. */
    default @Nullable Runnable observe(Observer observer) {
        return null;
    }

    /** Adds or replaces. */
    void putRaw(long entity, Object raw);

    /** The slots of the pool's entities, lowest first. */
    default int[] occupied() {
        int[] found = new int[size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = HandleBits.index(next(i == 0 ? 0 : found[i - 1] + 1));
        }
        return found;
    }

    /** Reads the raw components of a run of occupied slots. False, with some unread, if one has {@link #extras}. */
    default boolean rawAll(int[] occupied, int from, int count, Object[] into) {
        for (int i = 0; i < count; i++) {
            long entity = next(occupied[from + i]);
            if (extras(entity) != null) {
                return false;
            }
            into[i] = raw(entity);
        }
        return true;
    }

    /** Reads the raw components of some of the slots in a {@link #word}, lowest first. */
    default void rawWord(int index, long slots, Object[] into) {
        int count = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            into[count++] = raw(next((index << 6) + Long.numberOfTrailingZeros(rest)));
        }
    }

    /**
     * Where the pool keeps each Java field in arrays, gives the array that holds this field for an occupied slot, at the
     * slot's remainder by the array's length. Null for any other pool.
     */
    default @Nullable IntFunction<Object> column(String field) {
        return null;
    }

    /** Gives the entities in some of the slots of a {@link #word}, lowest first. */
    default void entitiesOfWord(int index, long slots, long[] into) {
        int count = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            into[count++] = next((index << 6) + Long.numberOfTrailingZeros(rest));
        }
    }

    /** As {@link #putRaw} of each component, to the entity at its index. */
    default void putAllRaw(long[] entities, Object[] raws) {
        for (int i = 0; i < raws.length; i++) {
            putRaw(entities[i], raws[i]);
        }
    }

    boolean remove(long entity);

    /** Fields that a file gave this component and its class lacks; they last until the component is removed. */
    Value.@Nullable Struct extras(long entity);

    void setExtras(long entity, Value.@Nullable Struct extras);

    /** Runs one of the type's editor actions, and gives what it returned. */
    Value invoke(long entity, String action, List<Value> arguments);
}
