package dev.espalier.reflect.value;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of a {@link Value.Struct}, in order. All the objects of one class share theirs. */
final class StructKeys {
    /** Up to this many are quicker to search than to hash. */
    static final int MAX_LINEAR_SEARCH = 8;

    final String[] names;
    private final @Nullable Map<String, Integer> positions;

    /** Takes ownership of both arguments. The map is needed where there are more than {@link #MAX_LINEAR_SEARCH} names. */
    StructKeys(String[] names, @Nullable Map<String, Integer> positions) {
        this.names = names;
        this.positions = positions;
    }

    /** The position of a key, or -1. */
    int indexOf(Object key) {
        return indexOf(names, names.length, positions, key);
    }

    static int indexOf(String[] names, int size, @Nullable Map<String, Integer> positions, Object key) {
        if (positions != null) {
            return positions.getOrDefault(key, -1);
        }
        int hash = key.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(key)) {
                return i;
            }
        }
        return -1;
    }
}
