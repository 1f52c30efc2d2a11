package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds, for each item of a collection's new value, the old item that it equals or replaces. */
final class ItemMatcher {
    private final List<@Nullable Object> old;
    private final int[] sources;
    private final BitSet same = new BitSet();

    ItemMatcher(TypeModel model, List<Value> values, List<@Nullable Object> old, ObjectDecoder decoder) {
        this.old = old;
        sources = new int[values.size()];
        Arrays.fill(sources, -1);
        List<Value> before =
                old.stream().map(item -> decoder.encoder().encode(model, item)).toList();
        BitSet taken = new BitSet();
        // The unchanged prefix and suffix are matched first, so that the right one of two equal items is removed.
        int shorter = Math.min(values.size(), before.size());
        int head = 0;
        for (; head < shorter && values.get(head).equals(before.get(head)); head++) {
            keep(head, head, taken);
        }
        for (int back = 1;
                head + back <= shorter && values.get(values.size() - back).equals(before.get(before.size() - back));
                back++) {
            keep(values.size() - back, before.size() - back, taken);
        }
        Map<Value, Deque<Integer>> byValue = new HashMap<>();
        for (int i = taken.nextClearBit(0); i < before.size(); i = taken.nextClearBit(i + 1)) {
            byValue.computeIfAbsent(before.get(i), value -> new ArrayDeque<>()).add(i);
        }
        for (int i = same.nextClearBit(0); i < sources.length; i = same.nextClearBit(i + 1)) {
            Deque<Integer> alike = byValue.get(values.get(i));
            if (alike != null && !alike.isEmpty()) {
                keep(i, alike.remove(), taken);
            }
        }
        // An item that matches none is an edit of the next unmatched one, unless it looks newly added.
        int spare = -1;
        for (int i = same.nextClearBit(0); i < sources.length; i = same.nextClearBit(i + 1)) {
            if (old.size() == sources.length || ValueTrees.holdsOpaque(values.get(i))) {
                spare = taken.nextClearBit(spare + 1);
                sources[i] = spare < old.size() ? spare : -1;
            }
        }
    }

    private void keep(int position, int source, BitSet taken) {
        sources[position] = source;
        same.set(position);
        taken.set(source);
    }

    /** Whether the old item can stay as it is. */
    boolean isSame(int position) {
        return same.get(position);
    }

    @Nullable
    Object predecessor(int position) {
        return sources[position] < 0 ? null : old.get(sources[position]);
    }
}
