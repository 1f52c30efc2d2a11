package dev.espalier.reflect.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** The object's hash above, and its number from 1 below; 0 where free. */
    private long[] table = new long[16];

    private int size;

    /** Adds an object. If it was there already, gives the model that it came with. */
    @Nullable
    Model putIfAbsent(Object object, Model model) {
        int hash = System.identityHashCode(object) * 0x9e3779b9;
        int at = start(hash);
        for (; table[at] != 0; at = (at + 1) & (table.length - 1)) {
            if ((int) (table[at] >>> Integer.SIZE) == hash) {
                int number = (int) table[at] - 1;
                Object[] chunk = chunks.get(number >>> CHUNK_BITS);
                if (chunk[2 * (number % CHUNK)] == object) {
                    return (Model) chunk[2 * (number % CHUNK) + 1];
                }
            }
        }
        append(object, model);
        table[at] = (long) hash << Integer.SIZE | size;
        if (size > table.length / 2) {
            grow();
        }
        return null;
    }

    private void append(Object object, Model model) {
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
