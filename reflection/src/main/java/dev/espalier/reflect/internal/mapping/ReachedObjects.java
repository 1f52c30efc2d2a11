package dev.espalier.reflect.internal.mapping;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a save has reached, each with the model of its first place. An {@code IdentityHashMap} is slower
 * for a large world: it stores references all over one huge array, and visits every object again to grow.
 */
final class ReachedObjects {
    private static final int CHUNK_BITS = 10;
    private static final int CHUNK = 1 << CHUNK_BITS;

    /** Each object and then its model, in the order of their arrival. */
    private final List<Object[]> chunks = new ArrayList<>();

    /** Each slot has the object's hash in its high bits and its number, from 1, in its low bits. 0 is a free slot. */
    private long[] table = new long[16];

    private int size;

    /** Adds an object. If it was there already, gives the model that it came with. */
    @Nullable
    TypeModel putIfAbsent(Object object, TypeModel model) {
        int hash = hashOf(object);
        int at = find(object, hash);
        if (table[at] != 0) {
            return (TypeModel) stored((int) table[at] - 1, 1);
        }
        append(object, model);
        table[at] = (long) hash << Integer.SIZE | size;
        if (size > table.length / 2) {
            grow();
        }
        return null;
    }

    @Nullable
    TypeModel get(Object object) {
        long entry = table[find(object, hashOf(object))];
        return entry == 0 ? null : (TypeModel) stored((int) entry - 1, 1);
    }

    void forEach(BiConsumer<Object, TypeModel> action) {
        for (int number = 0; number < size; number++) {
            action.accept(stored(number, 0), (TypeModel) stored(number, 1));
        }
    }

    private static int hashOf(Object object) {
        return System.identityHashCode(object) * 0x9e3779b9;
    }

    /** The object's place in the table, or the free one that it would get. */
    private int find(Object object, int hash) {
        int at = start(hash);
        while (table[at] != 0
                && ((int) (table[at] >>> Integer.SIZE) != hash || stored((int) table[at] - 1, 0) != object)) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private Object stored(int number, int half) {
        return chunks.get(number >>> CHUNK_BITS)[2 * (number % CHUNK) + half];
    }

    private void append(Object object, TypeModel model) {
        int place = 2 * (size % CHUNK);
        if (place == 0) {
            chunks.add(new Object[size == 0 ? 16 : 2 * CHUNK]);
        } else if (place == chunks.get(chunks.size() - 1).length) {
            chunks.set(0, Arrays.copyOf(chunks.get(0), 2 * place));
        }
        Object[] last = chunks.get(chunks.size() - 1);
        last[place] = object;
        last[place + 1] = model;
        size++;
    }

    /** The highest bits, so that growing reads and writes the tables in order. */
    private int start(int hash) {
        return hash >>> (Integer.numberOfLeadingZeros(table.length) + 1);
    }

    private void grow() {
        long[] old = table;
        table = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int at = start((int) (entry >>> Integer.SIZE));
                while (table[at] != 0) {
                    at = (at + 1) & (table.length - 1);
                }
                table[at] = entry;
            }
        }
    }
}
