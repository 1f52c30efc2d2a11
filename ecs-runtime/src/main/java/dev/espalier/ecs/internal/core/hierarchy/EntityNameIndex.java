package dev.espalier.ecs.internal.core.hierarchy;

import dev.espalier.ecs.internal.core.storage.PagedArray;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Entity names by slot. A parent with many children gets an index of their names when it is first searched. */
final class EntityNameIndex {
    private static final int SEARCHED_WITHOUT_INDEX = 64;

    private final HierarchyLinks links;
    private final PagedArray<String> names = new PagedArray<>();
    private final SlotBitmap named = new SlotBitmap();
    private final Map<Integer, Map<String, Set<Integer>>> indexes = new HashMap<>();

    EntityNameIndex(HierarchyLinks links) {
        this.links = links;
    }

    @Nullable
    String get(int slot) {
        return names.get(slot);
    }

    SlotBitmap named() {
        return named;
    }

    void set(int slot, @Nullable String name) {
        leave(slot);
        if (name != null) {
            names.set(slot, name);
            named.set(slot);
            enter(slot);
        } else if (named.get(slot)) {
            names.clear(slot);
            named.clear(slot);
        }
    }

    /** Call before a slot changes parent. */
    void leave(int slot) {
        Map<String, Set<Integer>> index = indexes.isEmpty() ? null : indexes.get(links.parent(slot));
        if (index != null) {
            index.computeIfPresent(get(slot), (name, slots) -> slots.remove(slot) && slots.isEmpty() ? null : slots);
        }
    }

    /** Call after a slot changed parent. */
    void enter(int slot) {
        Map<String, Set<Integer>> index = indexes.isEmpty() ? null : indexes.get(links.parent(slot));
        if (index != null) {
            add(index, slot);
        }
    }

    void dropIndexOf(int parent) {
        if (!indexes.isEmpty()) {
            indexes.remove(parent);
        }
    }

    int[] find(int parent, String name) {
        if (links.childCount(parent) <= SEARCHED_WITHOUT_INDEX) {
            return Arrays.stream(links.children(parent, 0, SEARCHED_WITHOUT_INDEX))
                    .filter(child -> name.equals(get(child)))
                    .toArray();
        }
        Set<Integer> found = indexes.computeIfAbsent(parent, this::index).getOrDefault(name, Set.of());
        if (found.size() > SEARCHED_WITHOUT_INDEX) {
            return Arrays.stream(links.children(parent, 0, Integer.MAX_VALUE))
                    .filter(found::contains)
                    .toArray();
        }
        return found.stream()
                .sorted(Comparator.comparingInt(links::indexOf))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private Map<String, Set<Integer>> index(int parent) {
        Map<String, Set<Integer>> index = new HashMap<>();
        if (parent == HierarchyLinks.ROOT) {
            // There may be a million roots, but few have names.
            for (int slot = named.next(0); slot >= 0; slot = named.next(slot + 1)) {
                if (links.parent(slot) == HierarchyLinks.ROOT) {
                    add(index, slot);
                }
            }
        } else {
            Arrays.stream(links.children(parent, 0, Integer.MAX_VALUE)).forEach(child -> add(index, child));
        }
        return index;
    }

    private void add(Map<String, Set<Integer>> index, int slot) {
        String name = get(slot);
        if (name != null) {
            index.computeIfAbsent(name, key -> new HashSet<>(2)).add(slot);
        }
    }

    void clear() {
        names.clearAll();
        named.clearAll();
        indexes.clear();
    }
}
